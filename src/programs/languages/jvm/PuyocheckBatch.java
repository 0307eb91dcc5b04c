import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Usage: PuyocheckBatch CLASSES MAIN. Runs a submission on many boards with one class loader, so
 * that its compiled code is kept, and gives the static fields their first values before each.
 * programs/languages/batch_protocol.h has the protocol; the setting is the property
 * puyocheck.setting.
 */
public final class PuyocheckBatch {
  private static final int BOARD_BYTES = 84;
  private static final int HANG = -1;
  private static final int STATE_LEFT = 125;
  // Time is counted in turns of loops and calls, since a thread cannot be stopped from outside.
  private static final int TICKS_IN_MICROSECOND = 20;
  private static final int SLOW_MICROSECONDS = 200_000;
  private static final Error STOP = new Stop();

  private static final Map<Field, Object> ZEROS = new LinkedHashMap<>();
  private static final List<Method> INITIALISERS = new ArrayList<>();
  private static int initialising;
  private static long ticksLeft;
  private static Integer exitCode;
  private static Class<?> mainType;
  private static Method main;

  private PuyocheckBatch() {}

  // PuyocheckBatchLoader makes the submission call these four.

  public static void tick() {
    if (--ticksLeft < 0 || exitCode != null)
      throw STOP;
  }

  public static void exit(int code) {
    if (exitCode == null)
      exitCode = code & 0xFF;
    throw STOP;
  }

  public static void beginInitialising() {
    ++initialising;
  }

  public static void endInitialising(Class<?> type) {
    --initialising;
    for (Field field : type.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())) {
        field.setAccessible(true);
        ZEROS.put(field, Array.get(Array.newInstance(field.getType(), 1), 0));
      }
    }
    for (Method method : type.getDeclaredMethods()) {
      if (method.getName().equals(PuyocheckBatchLoader.INITIALISER)) {
        method.setAccessible(true);
        INITIALISERS.add(method);
      }
    }
  }

  public static void main(String[] arguments) throws IOException {
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    try (DataInputStream requests =
             new DataInputStream(new BufferedInputStream(new FileInputStream("/proc/self/fd/3")));
        OutputStream reports = new FileOutputStream("/proc/self/fd/4")) {
      PuyocheckServer.readRequest(requests); // a filter for forks, which we do not make
      reports.write(PuyocheckServer.report(PuyocheckServer.READY, 0, 0));
      System.setProperty("puyocheck.setting", "");
      int properties = System.getProperties().size();
      while (true) {
        byte[] request = PuyocheckServer.readRequest(requests);
        answer(request, Paths.get(arguments[0]), arguments[1], out);
        boolean isStateLeft =
            PuyocheckBatchLoader.keepsState || System.getProperties().size() != properties;
        reports.write(
            PuyocheckServer.report(PuyocheckServer.DONE, isStateLeft ? STATE_LEFT : 0, 0));
      }
    }
  }

  private static void answer(byte[] request, Path classes, String mainClass, OutputStream out)
      throws IOException {
    String text = new String(request, StandardCharsets.ISO_8859_1);
    int first = text.indexOf('\n') + 1;
    String[] head = text.substring(0, first - 1).split(" ");
    int end = first + Integer.parseInt(head[1]) * BOARD_BYTES;
    long ticks = Long.parseLong(head[0]) * TICKS_IN_MICROSECOND;
    System.setProperty("puyocheck.setting", text.substring(end));
    for (int at = first, status = 0; at < end && status == 0; at += BOARD_BYTES) {
      byte[] board = Arrays.copyOfRange(request, at, at + BOARD_BYTES);
      if (PuyocheckBatchLoader.opensFiles)
        PuyocheckServer.refillDescriptorZero(board);
      ByteArrayOutputStream output = new ByteArrayOutputStream();
      System.setIn(new ByteArrayInputStream(board));
      System.setOut(new PrintStream(output, true, "UTF-8"));
      ticksLeft = ticks;
      long began = System.nanoTime();
      status = run(classes, mainClass, board);
      // Time in the library has no ticks, and the clock is too noisy for a quick board.
      long clocked = (System.nanoTime() - began) / 1000;
      long microseconds =
          clocked > SLOW_MICROSECONDS ? clocked : (ticks - ticksLeft) / TICKS_IN_MICROSECOND;
      String line = "\u001e" + status + " " + microseconds + "\n";
      output.write(line.getBytes(StandardCharsets.ISO_8859_1));
      output.writeTo(out);
    }
  }

  private static int run(Path classes, String mainClass, byte[] board) {
    exitCode = null;
    int status = 0;
    try {
      // A class whose first initialisation was cut short can never be used.
      if (main == null || initialising > 0) {
        initialising = 0;
        ZEROS.clear();
        INITIALISERS.clear();
        PuyocheckServer.refillDescriptorZero(board);
        mainType = new PuyocheckBatchLoader(classes).loadClass(mainClass);
        main = PuyocheckServer.mainOf(mainType);
      }
      int threads = Thread.activeCount();
      for (Map.Entry<Field, Object> zero : ZEROS.entrySet())
        zero.getKey().set(null, zero.getValue());
      for (Method initialiser : new ArrayList<>(INITIALISERS)) initialiser.invoke(null);
      PuyocheckServer.launch(mainType, main);
      while (Thread.activeCount() > threads) Thread.yield();
    } catch (ReflectiveOperationException | IOException | Error thrown) {
      status = 1;
    }
    return exitCode != null ? exitCode : ticksLeft < 0 ? HANG : status;
  }

  private static final class Stop extends Error {
    private static final long serialVersionUID = 1;

    Stop() {
      super(null, null, false, false);
    }
  }
}
