// The peer of `solve division`: it only reads the numbers, and prints their sum.
#include <iostream>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    long long sum = 0;
    for (int number; std::cin >> number;) sum += number;
    std::cout << sum << '\n';
}
