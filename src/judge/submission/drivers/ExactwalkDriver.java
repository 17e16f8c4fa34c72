import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

/** Calls a contestant's method: java ExactwalkDriver CLASS METHOD RESULT NUMBERS... */
class ExactwalkDriver {
    public static void main(String[] words) throws Exception {
        Object[] numbers = new Object[words.length - 3];
        for (int place = 0; place < numbers.length; place++) {
            numbers[place] = Integer.valueOf(words[place + 3]);
        }
        Path result = Files.write(Paths.get(words[2]), new byte[0]);
        Object answer = null;
        try {
            answer = call(Class.forName(words[0]), words[1], numbers);
        } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
            fail(wrapper.getCause(), words[0]);
        } catch (ReflectiveOperationException | IllegalArgumentException | LinkageError fault) {
            Files.delete(result);
            fail(fault, words[0]);
        }
        if (!(answer instanceof String)) {
            System.err.println(words[1] + " must return a string, but returned " + answer);
            System.exit(1);
        }
        Files.write(result, ("=" + answer).getBytes("UTF-8"));
    }

    private static Object call(Class<?> owner, String name, Object[] numbers) throws Exception {
        Method chosen = null;
        for (Method method : owner.getDeclaredMethods()) {
            boolean fits = method.getName().equals(name) && method.getParameterCount() == numbers.length;
            if (fits && (chosen == null || Modifier.isPublic(method.getModifiers()))) {
                chosen = method;
            }
        }
        if (chosen == null) {
            throw new NoSuchMethodException(name + " must take " + numbers.length + " numbers");
        }
        chosen.setAccessible(true);
        return chosen.invoke(Modifier.isStatic(chosen.getModifiers()) ? null : make(owner), numbers);
    }

    /** An inner class that is not static is made within an object of the class around it. */
    private static Object make(Class<?> type) throws Exception {
        Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getDeclaringClass();
        Constructor<?> maker = outer == null ? type.getDeclaredConstructor() : type.getDeclaredConstructor(outer);
        maker.setAccessible(true);
        return outer == null ? maker.newInstance() : maker.newInstance(make(outer));
    }

    /** A report shows only the last lines, so this names just the contestant's innermost frame. */
    private static void fail(Throwable error, String owner) {
        System.err.println(error);
        for (StackTraceElement frame : error.getStackTrace()) {
            if (frame.getClassName().startsWith(owner)) {
                System.err.println("  at " + frame);
                break;
            }
        }
        System.exit(1);
    }
}
