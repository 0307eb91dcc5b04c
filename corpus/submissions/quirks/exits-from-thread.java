import java.io.*;
import java.util.*;

public class Main {
    static char[][] g = new char[12][];
    static boolean[][] seen;
    static List<int[]> group = new ArrayList<>();
    static int steps;

    static void fill(int r, int c, char colour) {
        if (r < 0 || r > 11 || c < 0 || c > 5 || seen[r][c] || g[r][c] != colour) return;
        seen[r][c] = true;
        group.add(new int[] {r, c});
        fill(r - 1, c, colour);
        fill(r + 1, c, colour);
        fill(r, c - 1, colour);
        fill(r, c + 1, colour);
    }

    static void fall() {
        for (int c = 0; c < 6; c++) {
            int to = 11;
            for (int r = 11; r >= 0; r--) if (g[r][c] != '.') g[to--][c] = g[r][c];
            while (to >= 0) g[to--][c] = '.';
        }
    }

    static void solve() throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (int r = 0; r < 12; r++) g[r] = in.readLine().toCharArray();
        for (boolean popped = true; popped; steps += popped ? 1 : 0) {
            popped = false;
            seen = new boolean[12][6];
            for (int r = 0; r < 12; r++)
                for (int c = 0; c < 6; c++) {
                    if (g[r][c] == '.') continue;
                    group.clear();
                    fill(r, c, g[r][c]);
                    if (group.size() < 4) continue;
                    popped = true;
                    for (int[] p : group) g[p[0]][p[1]] = '.';
                }
            fall();
        }
        System.out.println(steps);
    }

    public static void main(String[] args) throws Exception {
        new Thread(null, () -> {
            try {
                solve();
                System.out.close();
                System.exit(0);
            } catch (Throwable t) {
                System.out.println("unreachable");
            }
        }, "deep", 1 << 26).start();
    }
}
