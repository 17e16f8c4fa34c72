// Counts self-avoiding walks on the plane by plain backtracking.
// `backtracking four|hex|king STEPS` prints the seconds, then the count for each length.
#include <chrono>
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

constexpr int SIDE = 129;
static bool visited[SIDE * SIDE];
static std::vector<int> offsets = {SIDE, -1, 1, -SIDE};
static std::vector<std::uint64_t> counts;

static void extend(int cell, std::size_t steps) {
    ++counts[steps];
    if (steps + 1 == counts.size()) return;
    visited[cell] = true;
    for (int offset : offsets) {
        if (!visited[cell + offset]) extend(cell + offset, steps + 1);
    }
    visited[cell] = false;
}

int main(int, char** arguments) {
    const std::string moves = arguments[1];
    if (moves != "four") offsets.insert(offsets.end(), {SIDE - 1, 1 - SIDE});
    if (moves == "king") offsets.insert(offsets.end(), {SIDE + 1, -1 - SIDE});
    counts.resize(std::stoul(arguments[2]) + 1);
    const auto started = std::chrono::steady_clock::now();
    extend(SIDE * SIDE / 2, 0);
    std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
    for (std::uint64_t count : counts) std::cout << ' ' << count;
    std::cout << '\n';
}
