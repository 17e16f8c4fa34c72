// Calls a contestant's function, in C or C++: PROGRAM RESULT NUMBERS...
// The contestant's source follows this, and then the body of exactwalk_call.
#include <stdio.h>
#include <stdlib.h>

static int exactwalk_numbers[16];
static const char *exactwalk_result;
void exactwalk_call(void);

static void exactwalk_write(const char *text, size_t length) {
    FILE *file = fopen(exactwalk_result, "wb");
    if (!file || fputc('=', file) < 0 || fwrite(text, 1, length, file) != length || fclose(file)) {
        perror(exactwalk_result);
        exit(1);
    }
}

static void exactwalk_return(const char *text) { exactwalk_write(text, __builtin_strlen(text)); }

#ifdef __cplusplus
template <class String> auto exactwalk_return(const String &text) -> decltype(text.size(), void()) {
    exactwalk_write(text.data(), text.size());
}
#endif

int main(int count, char **words) {
    // What is printed before a crash must not be lost in a buffer.
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    exactwalk_result = words[1];
    for (int place = 2; place < count; place++) {
        exactwalk_numbers[place - 2] = atoi(words[place]);
    }
    exactwalk_call();
}

// A test that the source keeps in its own main is not run.
#define main exactwalk_unused_main
