import java.util.*;

public class Lists {
    static String[][] map = new String[12][];
    static int[] dx = {-1, 1, 0, 0};
    static int[] dy = {0, 0, -1, 1};

    static List<int[]> groupAt(int x, int y, boolean[][] visited) {
        List<int[]> group = new ArrayList<>();
        Deque<int[]> stack = new ArrayDeque<>();
        stack.push(new int[] {x, y});
        visited[x][y] = true;
        while (!stack.isEmpty()) {
            int[] now = stack.pop();
            group.add(now);
            for (int d = 0; d < 4; d++) {
                int nx = now[0] + dx[d];
                int ny = now[1] + dy[d];
                if (nx < 0 || ny < 0 || nx > 11 || ny > 5 || visited[nx][ny]) continue;
                if (map[nx][ny].equals(map[x][y])) {
                    visited[nx][ny] = true;
                    stack.push(new int[] {nx, ny});
                }
            }
        }
        return group;
    }

    static void gravity() {
        for (int y = 0; y < 6; y++) {
            List<String> column = new ArrayList<>();
            for (int x = 11; x >= 0; x--) column.add(map[x][y]);
            for (int k = 0; k < column.size(); k++) {
                if (column.get(k).equals(".")) column.remove(k--);
            }
            for (int k = 0; k < 12; k++) {
                map[11 - k][y] = k < column.size() ? column.get(k) : ".";
            }
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int x = 0; x < 12; x++) map[x] = in.next().split("");
        int count = 0;
        while (true) {
            boolean[][] visited = new boolean[12][6];
            int groups = 0;
            for (int x = 0; x < 12; x++) {
                for (int y = 0; y < 6; y++) {
                    if (visited[x][y] || map[x][y].equals(".")) continue;
                    List<int[]> group = groupAt(x, y, visited);
                    if (group.size() >= 4) {
                        for (int[] cell : group) map[cell[0]][cell[1]] = ".";
                        groups++;
                    }
                }
            }
            if (groups == 0) break;
            gravity();
            count++;
        }
        System.out.println(count);
    }
}
