#include <cstdio>
#include <string>
#define int long long
using namespace std;

const string MISTAKE = "none";

string times(string text, int count) { return count > 0 ? text + times(text, count - 1) : ""; }

class GoThereExactly {
public:
    string walk(int r1, int c1, int r2, int c2, int s) {
        int spare = s - abs(r1 - r2) - abs(c1 - c2);
        printf("spare %lld\n", spare);
        if ((spare < 0 && MISTAKE != "ignores-distance") || (spare % 2 && MISTAKE != "ignores-parity")
            || (spare == s && s > 0 && MISTAKE == "no-round-trip") || (s == 0 && MISTAKE == "zero-is-impossible")) {
            return "IMPOSSIBLE";
        }
        string direct = times("D", r2 - r1) + times("U", r1 - r2) + times("R", c2 - c1) + times("L", c1 - c2);
        if (MISTAKE == "bounces-on-the-goal") return direct + times("UD", spare / 2);
        string answer = times(c2 > c1 ? "L" : "R", spare / 2) + times(c2 > c1 ? "R" : "L", spare / 2) + direct;
        return MISTAKE == "short-buffer" ? answer.substr(0, 999) : answer;
    }
};

// Editors' plug-ins leave a test like this one behind.
signed main() { puts(GoThereExactly().walk(4, 7, 4, 7, 12).c_str()); }
