import java.io.FileOutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Calls a contestant's method: java ExactwalkDriver CLASS METHOD RESULT NUMBERS... */
class ExactwalkDriver {
    public static void main(String[] words) throws Exception {
        Object[] numbers = new Object[words.length - 3];
        for (int place = 0; place < numbers.length; place++) {
            numbers[place] = Integer.valueOf(words[place + 3]);
        }
        Object answer = null;
        try {
            answer = call(Class.forName(words[0]), words[1], numbers);
        } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
            fail(wrapper.getCause(), words[0]);
        }
        if (!(answer instanceof String)) {
            System.err.println(words[1] + " must return a string, but returned " + answer);
            System.exit(1);
        }
        try (FileOutputStream result = new FileOutputStream(words[2])) {
            result.write(((String) answer).getBytes("UTF-8"));
        }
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
        if (Modifier.isStatic(chosen.getModifiers())) {
            return chosen.invoke(null, numbers);
        }
        Constructor<?> constructor = owner.getDeclaredConstructor();
        constructor.setAccessible(true);
        return chosen.invoke(constructor.newInstance(), numbers);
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
