// Finds a path of steps down and right across a square whose cells have a given sum, by a table of bitsets.
//
// Usage: path_sum FILE SIDE SUM, with a sum below 40,000. Prints the seconds taken, then the least
// path or "impossible".
#include <bitset>
#include <chrono>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

int main(int, char** arguments) {
    int side = std::stoi(arguments[2]), sum = std::stoi(arguments[3]), last = side * side - 1;
    std::vector<int> weights(side * side);
    std::ifstream file(arguments[1]);
    for (int& weight : weights) file >> weight;

    auto started = std::chrono::steady_clock::now();
    // For each cell, the sums of the paths from it to the last.
    std::vector<std::bitset<40000>> sums(side * side);
    sums[last][0] = true;
    for (int cell = last; cell >= 0; cell--) {
        if (cell + side <= last) sums[cell] = sums[cell + side];
        if (cell % side + 1 < side) sums[cell] |= sums[cell + 1];
        sums[cell] <<= weights[cell];
    }
    std::string path = sums[0][sum] ? "" : "impossible";
    for (int cell = 0, left = sum; sums[0][sum] && cell < last;) {
        left -= weights[cell];
        bool goes_down = cell + side <= last && sums[cell + side][left];
        path += goes_down ? 'D' : 'R';
        cell += goes_down ? side : 1;
    }
    std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - started;
    std::cout << seconds.count() << ' ' << path << '\n';
}
