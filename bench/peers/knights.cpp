// Counts the knight's tours of a square from any start, by backtracking on bitboards.
//
// Usage: knights SIDE, which is at most 8. Prints the seconds taken, then the count. It searches
// from one eighth of the board, and turns back once two cells could only be the last.
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <iostream>

uint64_t jumps[64];

// `last` is the free cell, if any, that has only one way in or out.
uint64_t tours(int at, uint64_t free, uint64_t last) {
    if (!free) return 1;
    uint64_t onward = jumps[at] & free, cramped = 0, count = 0;
    for (uint64_t rest = onward; rest; rest &= rest - 1) {
        uint64_t ways = jumps[__builtin_ctzll(rest)] & free;
        if (!ways) return free == (rest & -rest);
        if (!(ways & (ways - 1))) cramped |= rest & -rest;
    }
    for (uint64_t rest = onward; rest; rest &= rest - 1) {
        uint64_t next = rest & -rest, ends = (last | cramped) & ~next;
        if (!(ends & (ends - 1))) count += tours(__builtin_ctzll(next), free ^ next, ends);
    }
    return count;
}

int main(int, char** arguments) {
    int side = std::atoi(arguments[1]), cells = side * side;
    auto started = std::chrono::steady_clock::now();
    for (int a = 0; a < cells; a++)
        for (int b = 0; b < cells; b++)
            if (std::abs((a / side - b / side) * (a % side - b % side)) == 2) jumps[a] |= 1ull << b;
    uint64_t count = 0, all = ~0ull >> (64 - cells);
    for (int row = 0; 2 * row < side; row++)
        for (int col = row; 2 * col < side; col++) {
            int copies = (row == col ? 1 : 2) * (2 * row + 1 == side ? 1 : 2) * (2 * col + 1 == side ? 1 : 2);
            count += copies * tours(row * side + col, all ^ 1ull << (row * side + col), 0);
        }
    std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - started;
    std::cout << seconds.count() << ' ' << count << '\n';
}
