const MISTAKE = "none";
const times = (text, count) => text.repeat(Math.max(count, 0));

class GoThereExactly {
    walk(r1, c1, r2, c2, s) {
        const spare = s - Math.abs(r1 - r2) - Math.abs(c1 - c2);
        console.log("spare", spare);
        if ((spare < 0 && MISTAKE !== "ignores-distance") || (spare % 2 && MISTAKE !== "ignores-parity")
            || (spare === s && s > 0 && MISTAKE === "no-round-trip") || (s === 0 && MISTAKE === "zero-is-impossible")) {
            return "IMPOSSIBLE";
        }
        const direct = times("D", r2 - r1) + times("U", r1 - r2) + times("R", c2 - c1) + times("L", c1 - c2);
        if (MISTAKE === "bounces-on-the-goal") return direct + times("UD", spare / 2);
        const [away, back] = c2 > c1 ? "LR" : "RL";
        const answer = times(away, spare / 2) + times(back, spare / 2) + direct;
        return MISTAKE === "short-buffer" ? answer.slice(0, 999) : answer;
    }
}
