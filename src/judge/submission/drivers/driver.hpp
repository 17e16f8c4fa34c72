// Calls a contestant's function: PROGRAM RESULT NUMBERS...
// The contestant's source follows this, and then the body of exactwalk_call.
#include <cstdio>
#include <cstdlib>

static int exactwalk_numbers[16];
static const char *exactwalk_result;
void exactwalk_call();

static void exactwalk_write(const char *text, std::size_t length) {
    std::FILE *file = std::fopen(exactwalk_result, "wb");
    if (!file || std::fwrite(text, 1, length, file) != length || std::fclose(file)) {
        std::perror(exactwalk_result);
        std::exit(1);
    }
}

static void exactwalk_return(const char *text) { exactwalk_write(text, __builtin_strlen(text)); }

template <class String> auto exactwalk_return(const String &text) -> decltype(text.size(), void()) {
    exactwalk_write(text.data(), text.size());
}

int main(int count, char **words) {
    // What is printed before a crash must not be lost in a buffer.
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    exactwalk_result = words[1];
    for (int place = 2; place < count; place++) {
        exactwalk_numbers[place - 2] = std::atoi(words[place]);
    }
    exactwalk_call();
}

// A test that the source keeps in its own main is not run.
#define main exactwalk_unused_main
