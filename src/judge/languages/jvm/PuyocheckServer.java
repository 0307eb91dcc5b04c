import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Usage: PuyocheckServer CLASSES MAIN. Runs a submission once for each board in one JVM, each time
 * with a new class loader, so with new static fields. judge/sandbox/protocol.h has the protocol.
 */
public final class PuyocheckServer {
  private static final int READY = 1;
  private static final int DONE = 2;
  private static final int LAST = 3;
  private static final Map<String, Optional<byte[]>> BYTECODE = new ConcurrentHashMap<>();
  private static final FileInputStream IN = new FileInputStream(FileDescriptor.in);
  private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);
  private static final OutputStream ERR = new FileOutputStream(FileDescriptor.err);
  private static final ThreadGroup THREADS = new ThreadGroup("main") {
    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {}
  };

  private static volatile boolean exited;
  private static volatile int exitCode;

  private PuyocheckServer() {}

  /** The submission's calls to System.exit lead here. */
  public static void exit(int code) {
    if (!exited)
      exitCode = code;
    exited = true;
    throw new Exit();
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path classes = Paths.get(arguments[0]);
    Properties properties = System.getProperties();
    Locale locale = Locale.getDefault();
    try (DataInputStream requests =
             new DataInputStream(new BufferedInputStream(new FileInputStream("/proc/self/fd/3")));
        OutputStream reports = new FileOutputStream("/proc/self/fd/4")) {
      readRequest(requests); // a filter for forks, which we do not make
      reports.write(report(READY, 0));
      while (true) {
        byte[] board = readRequest(requests);
        refillDescriptorZero(board);
        System.setIn(new BufferedInputStream(new ByteArrayInputStream(board), 128));
        System.setOut(new PrintStream(new BufferedOutputStream(new Sink(OUT), 512), true, "UTF-8"));
        System.setErr(new PrintStream(new Sink(ERR), true, "UTF-8"));
        System.setProperties(new Properties(properties));
        Locale.setDefault(locale);
        exited = false;
        exitCode = 0;
        long start = System.nanoTime();
        new Thread(THREADS, new Submission(classes, arguments[1]), "main").start();
        boolean reusable = joinThreads();
        reports.write(report(reusable ? DONE : LAST, System.nanoTime() - start));
      }
    }
  }

  private static byte[] readRequest(DataInputStream requests) throws IOException {
    byte[] size = new byte[4];
    requests.readFully(size);
    byte[] request = new byte[ByteBuffer.wrap(size).order(ByteOrder.nativeOrder()).getInt()];
    requests.readFully(request);
    return request;
  }

  /** For submissions that open /dev/stdin. It is a file in memory. */
  private static void refillDescriptorZero(byte[] board) throws IOException {
    try (OutputStream file = new FileOutputStream("/proc/self/fd/0")) {
      file.write(board);
    }
    IN.skip(IN.available() - board.length); // back to its start
  }

  private static byte[] report(int kind, long nanoseconds) {
    ByteBuffer report = ByteBuffer.allocate(16).order(ByteOrder.nativeOrder());
    return report.putInt(kind)
        .putInt((exitCode & 0xFF) << 8)
        .putInt((int) (nanoseconds / 1000))
        .array();
  }

  /** Waits as the JVM would before it ends, and says whether no thread is left behind. */
  private static boolean joinThreads() throws InterruptedException {
    Thread[] threads = new Thread[64];
    for (int patience = 5; patience > 0;) {
      int count = THREADS.enumerate(threads);
      if (count == 0)
        return true;
      Thread awaited = threads[0];
      for (int i = 0; i < count; ++i) {
        if (!threads[i].isDaemon())
          awaited = threads[i];
      }
      awaited.join(10);
      if (exited || awaited.isDaemon())
        --patience;
    }
    return false;
  }

  private static final class Exit extends Error {
    private static final long serialVersionUID = 1;

    Exit() {
      super(null, null, false, false);
    }
  }

  /** Closing it leaves the descriptor open, and it takes nothing after System.exit. */
  private static final class Sink extends OutputStream {
    private final OutputStream target;

    Sink(OutputStream target) {
      this.target = target;
    }

    @Override
    public void write(int value) throws IOException {
      if (!exited)
        target.write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      if (!exited)
        target.write(bytes, offset, length);
    }
  }

  private static final class Submission extends ClassLoader implements Runnable {
    private final Path classes;
    private final String mainClass;

    Submission(Path classes, String mainClass) {
      super(PuyocheckServer.class.getClassLoader());
      this.classes = classes;
      this.mainClass = mainClass;
    }

    @Override
    public void run() {
      try {
        Method main = loadClass(mainClass).getMethod("main", String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) new String[0]);
      } catch (ReflectiveOperationException | Error thrown) {
        if (exited)
          return;
        exitCode = 1;
        System.err.println(
            thrown instanceof InvocationTargetException ? thrown.getCause() : thrown);
      }
    }

    // Its own classes first: asking the parent for them would throw an exception each time.
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      Optional<byte[]> code = BYTECODE.get(name);
      if (code == null) {
        code = readClass(classes.resolve(name.replace('.', '/').concat(".class")));
        BYTECODE.put(name, code);
      }
      if (!code.isPresent())
        return getParent().loadClass(name);
      synchronized (this) {
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, code.get(), 0, code.get().length);
      }
    }
  }

  private static Optional<byte[]> readClass(Path file) {
    try {
      return Files.exists(file) ? Optional.of(repointExit(Files.readAllBytes(file)))
                                : Optional.empty();
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  /** Adds this class to a class file's constant pool, and makes System.exit refer to it. */
  private static byte[] repointExit(byte[] code) throws IOException {
    ByteBuffer file = ByteBuffer.wrap(code);
    int count = file.getChar(8);
    int[] starts = new int[count];
    Map<Integer, String> texts = new HashMap<>();
    // The length of an entry after its tag, by tag (JVM specification, 4.4).
    int[] lengths = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    int end = 10;
    for (int index = 1; index < count; ++index) {
      int tag = code[end];
      starts[index] = end;
      end += 1 + lengths[tag];
      if (tag == 1) {
        int length = file.getChar(end - 2);
        texts.put(index, new String(code, end, length, "ISO-8859-1"));
        end += length;
      }
      if (lengths[tag] == 8)
        ++index;
    }
    for (int start : starts) {
      if (start == 0 || code[start] != 10)
        continue;
      String owner = texts.get((int) file.getChar(starts[file.getChar(start + 1)] + 1));
      String method = texts.get((int) file.getChar(starts[file.getChar(start + 3)] + 1));
      if ("java/lang/System".equals(owner) && "exit".equals(method))
        file.putChar(start + 1, (char) (count + 1));
    }
    file.putChar(8, (char) (count + 2));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream patched = new DataOutputStream(bytes);
    patched.write(code, 0, end);
    patched.writeByte(1);
    patched.writeUTF(PuyocheckServer.class.getName());
    patched.writeByte(7);
    patched.writeChar(count);
    patched.write(code, end, code.length - end);
    return bytes.toByteArray();
  }
}
