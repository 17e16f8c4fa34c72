#include <iostream>
#include <string>
#include <vector>

using namespace std;

const string MISTAKE = "none";

string times(string text, int count) { return count > 0 ? text + times(text, count - 1) : ""; }

string solution(int n, int m, int x, int y, int r, int c, int k) {
    string answer = "";
    if (MISTAKE == "swaps-sides") swap(n, m);
    int spare = k - abs(x - r) - abs(y - c);
    cout << "spare " << spare << endl;
    if (spare < 0 || (spare % 2 && MISTAKE != "ignores-parity")) return "impossible";
    if (MISTAKE == "bounces-last") {
        return times("d", r - x) + times("l", y - c) + times("r", c - y) + times("u", x - r) + times("du", spare / 2);
    }
    for (int left = k - 1; left >= 0; left--) {
        for (char letter : string(MISTAKE == "bounces-up-and-down" ? "dlur" : "dlru")) {
            int row = x + (letter == 'd') - (letter == 'u'), col = y + (letter == 'r') - (letter == 'l');
            bool inside = (1 <= row && row <= n && 1 <= col && col <= m) || MISTAKE == "ignores-edges";
            if (inside && abs(row - r) + abs(col - c) <= left) {
                answer += letter, x = row, y = col;
                break;
            }
        }
    }
    return MISTAKE == "short-buffer" ? answer.substr(0, 2048) : answer;
}
