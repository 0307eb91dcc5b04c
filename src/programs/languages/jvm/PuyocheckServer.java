import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Usage: PuyocheckServer CLASSES MAIN. Runs a submission once for each board in one JVM, each time
 * with a new class loader, so with new static fields. programs/sandbox/protocol.h has the protocol.
 */
public final class PuyocheckServer {
  static final int READY = 1;
  static final int DONE = 2;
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
      reports.write(report(READY, 0, 0));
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
        reports.write(report(reusable ? DONE : LAST, exitCode, System.nanoTime() - start));
      }
    }
  }

  /** From Java 25, main may be neither public nor static, and may take no argument. */
  public static Method mainOf(Class<?> type) throws NoSuchMethodException {
    Method main = null;
    for (Class<?> owner = type; owner != null && main == null; owner = owner.getSuperclass()) {
      for (Method method : owner.getDeclaredMethods()) {
        Class<?>[] takes = method.getParameterTypes();
        if (method.getName().equals("main")
            && (takes.length == 0 ? main == null : takes.length == 1 && takes[0] == String[].class))
          main = method;
      }
    }
    if (main == null)
      throw new NoSuchMethodException("main");
    main.setAccessible(true);
    return main;
  }

  public static void launch(Class<?> type, Method main) throws ReflectiveOperationException {
    Object instance = null;
    if (!Modifier.isStatic(main.getModifiers())) {
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      instance = constructor.newInstance();
    }
    main.invoke(instance, main.getParameterCount() == 0 ? null : new Object[] {new String[0]});
  }

  static byte[] readRequest(DataInputStream requests) throws IOException {
    byte[] size = new byte[4];
    requests.readFully(size);
    byte[] request = new byte[ByteBuffer.wrap(size).order(ByteOrder.nativeOrder()).getInt()];
    requests.readFully(request);
    return request;
  }

  /** For submissions that open /dev/stdin. It is a file in memory. */
  static void refillDescriptorZero(byte[] board) throws IOException {
    try (OutputStream file = new FileOutputStream("/proc/self/fd/0")) {
      file.write(board);
    }
    IN.skip(IN.available() - board.length); // back to its start
  }

  static byte[] report(int kind, int code, long nanoseconds) {
    ByteBuffer report = ByteBuffer.allocate(16).order(ByteOrder.nativeOrder());
    return report.putInt(kind)
        .putInt((code & 0xFF) << 8)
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
        Class<?> type = loadClass(mainClass);
        launch(type, mainOf(type));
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

  /** Makes its calls to System.exit lead to this class. */
  private static byte[] repointExit(byte[] code) throws IOException {
    if (!new String(code, "ISO-8859-1").contains("exit"))
      return code; // without loading ASM
    // ASM refuses any version that is newer than itself, though the format is the same.
    byte version = code[7];
    code[7] = (byte) Math.min(version, Opcodes.V17);
    byte[] changed = ExitRepointer.apply(code);
    changed[7] = version;
    return changed;
  }

  private static final class ExitRepointer extends ClassVisitor {
    ExitRepointer(ClassVisitor next) {
      super(Opcodes.ASM9, next);
    }

    static byte[] apply(byte[] code) {
      ClassWriter writer = new ClassWriter(0);
      new ClassReader(code).accept(new ExitRepointer(writer), 0);
      return writer.toByteArray();
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String method, String type, String signature, String[] thrown) {
      return new MethodVisitor(api, super.visitMethod(access, method, type, signature, thrown)) {
        @Override
        public void visitMethodInsn(
            int opcode, String owner, String name, String takes, boolean ofInterface) {
          boolean exits = owner.equals("java/lang/System") && name.equals("exit");
          super.visitMethodInsn(
              opcode, exits ? "PuyocheckServer" : owner, name, takes, ofInterface);
        }
      };
    }
  }
}
