import java.util.*;

class Solution {
    static final String MISTAKE = "none";
    static StringBuilder answer = new StringBuilder();

    static String times(String text, int count) { return text.repeat(Math.max(count, 0)); }

    public String solution(int n, int m, int x, int y, int r, int c, int k) {
        int rows = MISTAKE == "swaps-sides" ? m : n, cols = n + m - rows;
        int spare = k - Math.abs(x - r) - Math.abs(y - c);
        System.out.printf("spare %d%n", spare);
        if (spare < 0 || (spare % 2 != 0 && MISTAKE != "ignores-parity")) return "impossible";
        if (MISTAKE == "bounces-last") {
            return times("d", r - x) + times("l", y - c) + times("r", c - y) + times("u", x - r) + times("du", spare / 2);
        }
        for (int left = k - 1; left >= 0; left--) {
            for (char letter : (MISTAKE == "bounces-up-and-down" ? "dlur" : "dlru").toCharArray()) {
                int row = x + (letter == 'd' ? 1 : letter == 'u' ? -1 : 0);
                int col = y + (letter == 'r' ? 1 : letter == 'l' ? -1 : 0);
                boolean inside = (1 <= row && row <= rows && 1 <= col && col <= cols) || MISTAKE == "ignores-edges";
                if (inside && Math.abs(row - r) + Math.abs(col - c) <= left) {
                    answer.append(letter);
                    x = row;
                    y = col;
                    break;
                }
            }
        }
        return answer.substring(0, Math.min(answer.length(), MISTAKE == "short-buffer" ? 2048 : k));
    }
}
