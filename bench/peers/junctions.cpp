// Searches a maze junction by junction, from its first open cell to the cell ROW COL.
//
// Usage: junctions FILE ROW COL count|longest|STEPS. Prints the seconds taken, then the number of
// walks, the steps in the longest, or whether one has STEPS. The maze has at most 64 junctions.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <map>
#include <string>
#include <vector>

using Cell = std::pair<int, int>;
struct Corridor { int to, steps; };

constexpr int START = 0, GOAL = 1;
std::vector<std::string> rows;
std::vector<Corridor> corridors[64];
int longest_in[64];

std::vector<Cell> around(Cell cell) {
    auto [r, c] = cell;
    std::vector<Cell> open;
    for (auto [row, col] : {Cell{r + 1, c}, {r, c - 1}, {r, c + 1}, {r - 1, c}})
        if (size_t(row) < rows.size() && size_t(col) < rows[row].size() && rows[row][col] == '.')
            open.push_back({row, col});
    return open;
}

void contract(Cell start, Cell goal) {
    std::vector<Cell> junctions{start, goal};
    std::map<Cell, int> names{{start, START}, {goal, GOAL}};
    for (size_t from = 0; from < junctions.size(); from++)
        for (Cell cell : around(junctions[from])) {
            int steps = 1;
            for (Cell last = junctions[from]; !names.count(cell); steps++) {
                auto next = around(cell);
                if (next.size() != 2) break;
                Cell onward = next[next[0] == last];
                last = cell, cell = onward;
            }
            if (names.emplace(cell, junctions.size()).second) junctions.push_back(cell);
            corridors[from].push_back({names[cell], steps});
            longest_in[from] = std::max(longest_in[from], steps);
        }
}

uint64_t count(int at, uint64_t seen) {
    if (at == GOAL) return 1;
    uint64_t walks = 0;
    for (auto [to, steps] : corridors[at])
        if (!(seen >> to & 1)) walks += count(to, seen | 1ull << to);
    return walks;
}

// Raises `best` to the longest walk of at most `most` steps. The unseen junctions can add `room`.
void search(int at, uint64_t seen, int taken, int room, int most, int& best) {
    if (taken > most || taken + room <= best) return;
    if (at == GOAL) best = std::max(best, taken);
    else for (auto [to, steps] : corridors[at])
        if (!(seen >> to & 1)) search(to, seen | 1ull << to, taken + steps, room - longest_in[to], most, best);
}

int main(int, char** arguments) {
    std::ifstream file(arguments[1]);
    for (std::string row; std::getline(file, row);) rows.push_back(row);
    std::string job = arguments[4];
    auto started = std::chrono::steady_clock::now();
    contract({0, rows[0].find('.')}, {std::stoi(arguments[2]), std::stoi(arguments[3])});
    std::string answer;
    if (job == "count") {
        answer = std::to_string(count(START, 1));
    } else {
        bool is_exact = job != "longest";
        int most = is_exact ? std::stoi(job) : INT32_MAX, best = is_exact ? most - 1 : 0, room = 0;
        for (int junction = GOAL; junction < 64; junction++) room += longest_in[junction];
        search(START, 1, 0, room, most, best);
        answer = !is_exact ? std::to_string(best) : best == most ? "found" : "impossible";
    }
    std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - started;
    std::cout << seconds.count() << ' ' << answer << '\n';
}
