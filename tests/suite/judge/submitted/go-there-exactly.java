public class GoThereExactly {
    static final String MISTAKE = "none";

    static String times(String text, int count) { return text.repeat(Math.max(count, 0)); }

    public String walk(int r1, int c1, int r2, int c2, int s) {
        int spare = s - Math.abs(r1 - r2) - Math.abs(c1 - c2);
        System.out.printf("spare %d%n", spare);
        if ((spare < 0 && MISTAKE != "ignores-distance") || (spare % 2 != 0 && MISTAKE != "ignores-parity")
            || (spare == s && s > 0 && MISTAKE == "no-round-trip") || (s == 0 && MISTAKE == "zero-is-impossible")) {
            return "IMPOSSIBLE";
        }
        String direct = times("D", r2 - r1) + times("U", r1 - r2) + times("R", c2 - c1) + times("L", c1 - c2);
        if (MISTAKE == "bounces-on-the-goal") return direct + times("UD", spare / 2);
        String answer = times(c2 > c1 ? "L" : "R", spare / 2) + times(c2 > c1 ? "R" : "L", spare / 2) + direct;
        return MISTAKE == "short-buffer" ? answer.substring(0, Math.min(answer.length(), 999)) : answer;
    }
}
