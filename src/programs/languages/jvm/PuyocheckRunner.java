import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Locale;
import java.util.Properties;

/**
 * Usage: PuyocheckRunner CLASSES MAIN. The warm runner of Java and Kotlin. A batch runs on classes
 * that are kept, with their compiled code, and a single board on new ones.
 * programs/languages/runner_protocol.h has the protocol; the setting is the property
 * puyocheck.setting.
 */
public final class PuyocheckRunner {
  private static final int READY = 1;
  private static final int DONE = 2;
  private static final int LAST = 3;
  private static final int BOARD_BYTES = 84;
  private static final int SIGPROF = 27;
  // Time is counted in turns of loops and calls, since a thread cannot be stopped from outside.
  private static final int TICKS_IN_MICROSECOND = 20;
  // Time in the library has no ticks, but for a quicker board than this the clock is too noisy.
  private static final int SLOW_MICROSECONDS = 200_000;
  private static final Error STOP = new Stop();
  private static final FileInputStream IN = new FileInputStream(FileDescriptor.in);
  private static final OutputStream OUT =
      new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
  private static final PrintStream ERR = System.err;
  private static final Locale LOCALE = Locale.getDefault();
  private static final Properties PROPERTIES = (Properties) System.getProperties().clone();

  private static long ticksLeft;
  private static volatile Integer exitCode;
  private static BufferedReader lines;

  private final PuyocheckRestarter classes;
  private final String mainClass;
  private PuyocheckSubmission kept;
  private boolean isSpent; // so that this JVM can take no other board

  private PuyocheckRunner(String[] arguments) {
    classes = new PuyocheckRestarter(Paths.get(arguments[0]));
    mainClass = arguments[1];
  }

  // The submission's rewritten classes call these four.

  public static void tick() {
    if (--ticksLeft < 0 || exitCode != null)
      throw STOP;
  }

  public static void exit(int code) {
    if (exitCode == null)
      exitCode = code & 0xFF;
    throw STOP;
  }

  public static String readln() throws IOException {
    if (lines == null)
      lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8), 128);
    return lines.readLine();
  }

  public static String readln(String prompt) throws IOException {
    System.out.print(prompt);
    return readln();
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    PuyocheckRunner runner = new PuyocheckRunner(arguments);
    Thread.setDefaultUncaughtExceptionHandler(new Thread.UncaughtExceptionHandler() {
      @Override
      public void uncaughtException(Thread thread, Throwable thrown) {}
    });
    try (DataInputStream requests =
             new DataInputStream(new BufferedInputStream(new FileInputStream("/proc/self/fd/3")));
        OutputStream reports = new FileOutputStream("/proc/self/fd/4")) {
      readRequest(requests); // a filter for forks, which we do not make
      reports.write(report(READY, 0, 0));
      while (true) reports.write(runner.answer(readRequest(requests)));
    }
  }

  private static byte[] readRequest(DataInputStream requests) throws IOException {
    byte[] size = new byte[4];
    requests.readFully(size);
    byte[] request = new byte[ByteBuffer.wrap(size).order(ByteOrder.nativeOrder()).getInt()];
    requests.readFully(request);
    return request;
  }

  private static byte[] report(int kind, int status, long microseconds) {
    ByteBuffer report = ByteBuffer.allocate(16).order(ByteOrder.nativeOrder());
    return report.putInt(kind).putInt(status).putInt((int) microseconds).array();
  }

  /** Gives the report. */
  private byte[] answer(byte[] request) throws IOException, InterruptedException {
    String text = new String(request, StandardCharsets.ISO_8859_1);
    int first = text.indexOf('\n') + 1;
    String[] head = text.substring(0, first - 1).split(" ");
    int end = first + Integer.parseInt(head[1]) * BOARD_BYTES;
    long ticks = Long.parseLong(head[0]) * TICKS_IN_MICROSECOND;
    PROPERTIES.setProperty("puyocheck.setting", text.substring(end));
    // A program with hundreds of edits in it is too slow to load for each.
    boolean isAlone = first + BOARD_BYTES == request.length;
    long total = 0;
    for (int at = first;; at += BOARD_BYTES) {
      if (kept == null || !kept.canRestart() || classes.keepsState)
        kept = new PuyocheckSubmission(classes, mainClass);
      ticksLeft = ticks;
      long began = System.nanoTime();
      int status = run(isAlone ? new PuyocheckSubmission(classes, mainClass) : kept,
          Arrays.copyOfRange(request, at, at + BOARD_BYTES));
      long clocked = (System.nanoTime() - began) / 1000;
      long microseconds =
          clocked > SLOW_MICROSECONDS ? clocked : (ticks - ticksLeft) / TICKS_IN_MICROSECOND + 1;
      total += microseconds;
      boolean goesOn = status == 0 && !isSpent && at + BOARD_BYTES < end;
      if (goesOn)
        OUT.write(("\u001e" + microseconds + "\n").getBytes(StandardCharsets.ISO_8859_1));
      OUT.flush();
      if (!goesOn)
        return report(isSpent ? LAST : DONE, status, total);
    }
  }

  /** Gives the status as wait() would. */
  private int run(PuyocheckSubmission submission, byte[] board)
      throws IOException, InterruptedException {
    System.setIn(new BufferedInputStream(new ByteArrayInputStream(board), 128));
    System.setOut(new PrintStream(new BufferedOutputStream(new Sink(), 128), true, "UTF-8"));
    System.setErr(ERR);
    if (!System.getProperties().equals(PROPERTIES))
      System.setProperties((Properties) PROPERTIES.clone());
    Locale.setDefault(LOCALE);
    lines = null;
    exitCode = null;
    // Only once its classes are loaded is it known whether they read descriptor 0.
    if (classes.opensFiles || submission.isNew())
      refillDescriptorZero(board);
    int code = 0;
    try {
      submission.run();
    } catch (ReflectiveOperationException | Error thrown) {
      code = 1;
      Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
      if (cause != STOP)
        ERR.println(cause);
    }
    Thread.interrupted();
    isSpent = hasThreadsLeft() || !FileDescriptor.in.valid();
    if (exitCode == null && ticksLeft < 0)
      return SIGPROF;
    return (exitCode != null ? exitCode : code) << 8;
  }

  /** It is a file in memory. */
  private static void refillDescriptorZero(byte[] board) throws IOException {
    try (OutputStream file = new FileOutputStream("/proc/self/fd/0")) {
      file.write(board);
    }
    IN.skip(IN.available() - board.length); // back to its start
  }

  /** Waits for those that the JVM would wait for, and briefly for the others. */
  private static boolean hasThreadsLeft() throws InterruptedException {
    Thread[] threads = new Thread[64];
    for (int waits = 5; Thread.activeCount() > 1 && waits > 0;) {
      Thread awaited = null;
      for (int at = Thread.enumerate(threads) - 1; at >= 0; --at) {
        if (threads[at] != Thread.currentThread() && (awaited == null || awaited.isDaemon()))
          awaited = threads[at];
      }
      if (awaited != null)
        awaited.join(10);
      if (awaited == null || exitCode != null || awaited.isDaemon())
        --waits;
    }
    return Thread.activeCount() > 1;
  }

  /** Closing it leaves the descriptor open, and it takes nothing after System.exit. */
  private static final class Sink extends OutputStream {
    @Override
    public void write(int value) throws IOException {
      if (exitCode == null)
        OUT.write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      if (exitCode == null)
        OUT.write(bytes, offset, length);
    }
  }

  private static final class Stop extends Error {
    private static final long serialVersionUID = 1;

    Stop() {
      super(null, null, false, false);
    }
  }
}
