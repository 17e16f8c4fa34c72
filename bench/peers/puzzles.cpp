// Counts the solutions of path puzzles on a square board, by a pruned search on bitboards.
//
// Usage: puzzles FILE. Prints the seconds taken, then the number of solutions of all its puzzles.
// Each line is: order|steps SIDE CLUES WALLS, each clue's cell and number, rising, and each thin
// wall's two cells. Cells are counted row by row, and there are at most 128.
#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

using Cells = unsigned __int128;
struct Clue { int cell, number; };

Cells only(int cell) { return Cells(1) << cell; }

struct Puzzle {
    bool has_steps;
    int side;
    std::vector<Clue> clues;
    // The cells that can be left to the right, and downward.
    Cells right = 0, down = 0, clued = 0, ends = 0;

    Cells around(Cells cells) const {
        return (cells & right) << 1 | (cells >> 1 & right) | (cells & down) << side | (cells >> side & down);
    }

    // At most one free cell is a dead end, the walk may end there, and all are connected.
    bool has_room(int head, Cells free) const {
        Cells open = free | only(head);
        Cells a = (open & right) << 1, b = open >> 1 & right, c = (open & down) << side, d = open >> side & down;
        Cells dead_ends = free & ~((a & b) | (c & d) | ((a | b) & (c | d)));
        if (dead_ends & (dead_ends - 1) || dead_ends & ~ends) return false;
        Cells met = around(only(head)) & free;
        met &= -met;
        for (Cells before = 0; met != before; met |= around(met) & free) before = met;
        return met == free;
    }

    // The next clue can be reached over cells without one, and in time.
    bool reaches(int head, Cells free, int number, Clue next) const {
        Cells wave = only(head), left = free & ~clued;
        for (; wave && (!has_steps || number < next.number); number++, left &= ~wave) {
            if (around(wave) & only(next.cell)) return !has_steps || (next.number - number) % 2;
            wave = around(wave) & left;
        }
        return false;
    }

    long enter(int cell, Cells free, int number, size_t next) const {
        if (clued & only(cell)) {
            if (clues[next].cell != cell || (has_steps && clues[next].number != number)) return 0;
            next++;
        }
        free &= ~only(cell);
        if (!free) return 1;
        if (!(free & ends) || !has_room(cell, free)) return 0;
        if (next < clues.size() && !reaches(cell, free, number, clues[next])) return 0;
        long solutions = 0;
        Cells onward = around(only(cell)) & free;
        for (int to : {cell - side, cell - 1, cell + 1, cell + side})
            if (to >= 0 && onward & only(to)) solutions += enter(to, free, number + 1, next);
        return solutions;
    }

    long solutions() const {
        long all = 0;
        for (int start = 0; start < side * side; start++)
            if (has_steps || start == clues[0].cell) all += enter(start, only(side * side) - 1, 1, 0);
        return all;
    }
};

std::istream& operator>>(std::istream& in, Puzzle& puzzle) {
    std::string kind;
    int side, clues, walls;
    if (!(in >> kind >> side >> clues >> walls)) return in;
    puzzle = {kind == "steps", side, std::vector<Clue>(clues)};
    for (int cell = 0; cell < side * side; cell++) {
        if (cell % side + 1 < side) puzzle.right |= only(cell);
        if (cell / side + 1 < side) puzzle.down |= only(cell);
    }
    for (Clue& clue : puzzle.clues) in >> clue.cell >> clue.number, puzzle.clued |= only(clue.cell);
    for (int a, b; walls-- && in >> a >> b;) (abs(a - b) == 1 ? puzzle.right : puzzle.down) &= ~only(std::min(a, b));
    Clue last = puzzle.clues.back();
    puzzle.ends = last.number == side * side ? only(last.cell) : ~puzzle.clued;
    return in;
}

int main(int, char** arguments) {
    std::ifstream file(arguments[1]);
    std::vector<Puzzle> puzzles;
    for (Puzzle puzzle; file >> puzzle;) puzzles.push_back(puzzle);
    double best = 1e9;
    long solutions = 0;
    // The best of as many runs as fit in a second, which favours the peer.
    for (double total = 0; total < 1;) {
        auto started = std::chrono::steady_clock::now();
        solutions = 0;
        for (const Puzzle& puzzle : puzzles) solutions += puzzle.solutions();
        std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - started;
        best = std::min(best, seconds.count()), total += seconds.count();
    }
    std::cout << best << ' ' << solutions << '\n';
}
