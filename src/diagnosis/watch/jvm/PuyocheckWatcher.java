import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Runs under PuyocheckRunner in place of a submission, which it loads with calls to its own hooks.
 * diagnosis/watch/watcher.h has the protocol. An address is a path from a variable, so a row that
 * is replaced is still followed. A local variable is that of the method's latest call.
 */
public final class PuyocheckWatcher {
  private static final int CELLS = 72;
  private static final int VISITS_KEPT = 40;
  private static final int MOST_WRITES = 20_000;
  private static final int ROOT_SHIFT = 47;
  private static final PuyocheckHooks HOOKS =
      new PuyocheckHooks(Paths.get(System.getProperty("puyocheck.classes")));

  private static PuyocheckWatcher current;

  private final StringBuilder log = new StringBuilder();
  private final Object[] variables = new Object[PuyocheckHooks.MOST];
  private final int[][] visits = new int[PuyocheckHooks.MOST][];
  private final boolean[] late = new boolean[PuyocheckHooks.MOST];
  private final List<Integer> visited = new ArrayList<>();
  private final List<Root> roots = new ArrayList<>();
  private final long budget;
  private long spent;
  private int writes;
  private boolean finished;

  /** A variable under which addresses are followed. */
  private static final class Root {
    final Map<Long, Integer> values = new HashMap<>();
    int variable;
    Object copy;
  }

  private PuyocheckWatcher(String[] plan) {
    budget = Long.parseLong(plan[0]);
    for (int at = 1; at < plan.length; ++at) {
      long address = Long.parseLong(plan[at]);
      if (at % CELLS == 1)
        roots.add(new Root());
      Root root = roots.get(roots.size() - 1);
      root.variable = (int) (address >> ROOT_SHIFT);
      root.values.put(address, 0);
    }
  }

  public static void main(String[] arguments) throws Throwable {
    PuyocheckWatcher watcher = new PuyocheckWatcher(
        new String(Files.readAllBytes(Paths.get("puyocheck-plan")), "UTF-8").split(" "));
    current = watcher;
    try {
      new PuyocheckSubmission(HOOKS, System.getProperty("puyocheck.main")).run();
      Thread[] threads = new Thread[Thread.activeCount()];
      Thread.enumerate(threads);
      for (Thread thread : threads) {
        if (thread != null && thread != Thread.currentThread() && !thread.isDaemon())
          thread.join();
      }
    } catch (InvocationTargetException thrown) {
      Throwable cause = thrown.getCause();
      while (cause.getCause() != null) cause = cause.getCause();
      watcher.logStack('X', cause);
      throw cause;
    } finally {
      watcher.finish();
    }
  }

  public static void exit(int code) throws IOException {
    current.logStack('X', new Throwable());
    current.finish();
    PuyocheckRunner.exit(code);
  }

  public static void assigned(Object value, int variable) {
    current.variables[variable] = value;
  }

  public static void visit(int site) throws IOException {
    current.count(site);
  }

  public static void mayHaveWritten() {
    if (!current.roots.isEmpty())
      current.look();
  }

  private void count(int site) throws IOException {
    if (visits[site] == null) {
      visits[site] = new int[1 + VISITS_KEPT];
      visited.add(site);
    }
    if (++visits[site][0] <= VISITS_KEPT)
      visits[site][visits[site][0]] = writes;
    late[site] = 2 * ++spent > budget;
    if (spent <= budget)
      return;
    if (!finished)
      logLoop();
    finish();
    PuyocheckRunner.exit(0);
  }

  /** The late sites of the outermost method that has any. */
  private void logLoop() {
    Set<String> busy = new HashSet<>();
    for (int site : visited) {
      if (late[site])
        busy.add(HOOKS.methodOf(site));
    }
    String outermost = "";
    StackTraceElement[] stack = new Throwable().getStackTrace();
    log.append("D ").append(stack.length).append('\n');
    for (StackTraceElement frame : stack) {
      String method = frame.getClassName() + '.' + frame.getMethodName();
      if (busy.contains(method))
        outermost = method;
    }
    log.append('L');
    for (int site : visited) {
      if (late[site] && HOOKS.methodOf(site).equals(outermost))
        log.append(' ').append(HOOKS.nameOf(site));
    }
    log.append('\n');
  }

  private void look() {
    boolean hasChanged = false;
    for (Root root : roots) {
      Object value = variables[root.variable];
      if (value == null || writes >= MOST_WRITES || PuyocheckValues.isUnchanged(value, root.copy))
        continue;
      root.copy = PuyocheckValues.frozen(value);
      Map<Long, Integer> now =
          PuyocheckValues.addresses(root.copy, (long) root.variable << ROOT_SHIFT);
      for (Map.Entry<Long, Integer> address : root.values.entrySet()) {
        int seen = now.getOrDefault(address.getKey(), 0);
        if (address.setValue(seen) == seen)
          continue;
        if (!hasChanged)
          logStack('W', new Throwable());
        hasChanged = true;
        logAddress(address);
      }
    }
    if (hasChanged)
      ++writes;
  }

  private void logAddress(Map.Entry<Long, Integer> address) {
    log.append("P ").append(address.getKey()).append(' ').append(address.getValue()).append('\n');
  }

  private void logStack(char letter, Throwable stack) {
    log.append(letter);
    for (StackTraceElement frame : stack.getStackTrace()) {
      if (HOOKS.isOfSubmission(frame.getClassName()) && frame.getLineNumber() > 0)
        log.append(' ').append(PuyocheckHooks.siteAt(
            frame.getClassName(), frame.getFileName(), frame.getLineNumber()));
    }
    log.append('\n');
  }

  private void finish() throws IOException {
    if (finished)
      return;
    finished = true;
    for (int variable = 0; variable < variables.length && roots.isEmpty(); ++variable) {
      if (variables[variable] == null)
        continue;
      Object copy = PuyocheckValues.frozen(variables[variable]);
      for (Map.Entry<Long, Integer> address :
          PuyocheckValues.addresses(copy, (long) variable << ROOT_SHIFT).entrySet())
        logAddress(address);
    }
    for (int site : visited) {
      log.append("V ").append(HOOKS.nameOf(site));
      for (int at = 0; at <= Math.min(visits[site][0], VISITS_KEPT); ++at)
        log.append(' ').append(visits[site][at]);
      log.append('\n');
    }
    Files.write(Paths.get("puyocheck-log"), log.toString().getBytes("UTF-8"));
  }
}
