import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** A submission's classes, each rewritten once, and loaded as often as new ones are needed. */
abstract class PuyocheckClasses {
  static final String RUNNER = "PuyocheckRunner";

  private final Path folder;
  private final Map<String, Optional<byte[]>> rewritten = new ConcurrentHashMap<>();

  PuyocheckClasses(Path folder) {
    this.folder = folder;
  }

  /** What changes a class on its way to `next`. */
  abstract ClassVisitor rewriter(String className, ClassVisitor next);

  final boolean isOfSubmission(String className) {
    return rewritten.getOrDefault(className, Optional.empty()).isPresent();
  }

  final ClassLoader newLoader() {
    return new ClassLoader(PuyocheckClasses.class.getClassLoader()) {
      // Its own classes first: asking the parent for them would throw an exception each time.
      @Override
      protected synchronized Class<?> loadClass(String name, boolean resolve)
          throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null)
          return loaded;
        byte[] code = codeOf(name).orElse(null);
        return code == null ? getParent().loadClass(name) : defineClass(name, code, 0, code.length);
      }
    };
  }

  private Optional<byte[]> codeOf(String name) throws ClassNotFoundException {
    if (!rewritten.containsKey(name)) {
      Path file = folder.resolve(name.replace('.', '/').concat(".class"));
      try {
        byte[] code = Files.exists(file) ? rewrite(name, Files.readAllBytes(file)) : null;
        rewritten.put(name, Optional.ofNullable(code));
      } catch (IOException unreadable) {
        throw new ClassNotFoundException(name, unreadable);
      }
    }
    return rewritten.get(name);
  }

  private byte[] rewrite(String name, byte[] code) {
    // ASM refuses any version that is newer than itself, though the format is the same.
    byte version = code[7];
    code[7] = (byte) Math.min(version, Opcodes.V17);
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    new ClassReader(code).accept(rewriter(name, new Redirector(writer)), 0);
    byte[] changed = writer.toByteArray();
    changed[7] = version;
    return changed;
  }

  /** The runner stands in for the calls that would end the JVM, or keep a board's input. */
  private static String ownerFor(String owner, String method) {
    boolean isOurs = owner.equals("java/lang/System") && method.equals("exit")
        || owner.equals("java/lang/IO") && method.equals("readln");
    return isOurs ? RUNNER : owner;
  }

  private static final class Redirector extends ClassVisitor {
    Redirector(ClassVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String method, String type, String signature, String[] thrown) {
      return new MethodVisitor(api, super.visitMethod(access, method, type, signature, thrown)) {
        @Override
        public void visitMethodInsn(
            int opcode, String owner, String name, String takes, boolean ofInterface) {
          if (owner.equals("java/lang/Runtime") && (name.equals("exit") || name.equals("halt"))) {
            super.visitMethodInsn(Opcodes.INVOKESTATIC, RUNNER, "exit", takes, false);
            super.visitInsn(Opcodes.POP);
          } else {
            super.visitMethodInsn(opcode, ownerFor(owner, name), name, takes, ofInterface);
          }
        }

        // As in IO::readln.
        @Override
        public void visitInvokeDynamicInsn(
            String name, String takes, Handle bootstrap, Object... arguments) {
          for (int at = 0; at < arguments.length; ++at) {
            if (!(arguments[at] instanceof Handle))
              continue;
            Handle call = (Handle) arguments[at];
            arguments[at] = new Handle(call.getTag(), ownerFor(call.getOwner(), call.getName()),
                call.getName(), call.getDesc(), call.isInterface());
          }
          super.visitInvokeDynamicInsn(name, takes, bootstrap, arguments);
        }
      };
    }
  }
}
