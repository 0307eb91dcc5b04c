import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Rewrites a submission's classes with calls to PuyocheckWatcher, and numbers sites and variables.
 */
final class PuyocheckHooks extends PuyocheckClasses implements Opcodes {
  static final int MOST = 1 << 14; // sites, and variables
  private static final String WATCHER = "PuyocheckWatcher";

  private final Map<String, Integer> variables = new HashMap<>();
  private final List<Long> siteNames = new ArrayList<>();
  private final List<String> siteMethods = new ArrayList<>();

  PuyocheckHooks(Path classes) {
    super(classes);
  }

  long nameOf(int site) {
    return siteNames.get(site);
  }

  /** The first site of a line, packed as diagnosis/watch/watcher.h says. */
  static long siteAt(String className, String file, int line) {
    CRC32 checksum = new CRC32();
    String name = className.substring(0, className.lastIndexOf('.') + 1) + file;
    checksum.update(name.getBytes(StandardCharsets.UTF_8));
    return checksum.getValue() % (1L << 31) << 32 | (long) line << 8;
  }

  String methodOf(int site) {
    return siteMethods.get(site);
  }

  @Override
  ClassVisitor rewriter(String className, ClassVisitor next) {
    return new ClassVisitor(ASM9, next) {
      private long lineZero;

      @Override
      public void visitSource(String file, String debug) {
        super.visitSource(file, debug);
        lineZero = siteAt(className, file, 0);
      }

      @Override
      public MethodVisitor visitMethod(
          int access, String name, String type, String signature, String[] thrown) {
        boolean hasThis = (access & ACC_STATIC) == 0 && !name.equals("<init>");
        return new MethodHooks(super.visitMethod(access, name, type, signature, thrown),
            className + '.' + name, hasThis, lineZero);
      }
    };
  }

  private final class MethodHooks extends MethodVisitor {
    private final String method;
    private final boolean hasThis;
    private final long lineZero;
    private int line;

    MethodHooks(MethodVisitor next, String method, boolean hasThis, long lineZero) {
      super(ASM9, next);
      this.method = method;
      this.hasThis = hasThis;
      this.lineZero = lineZero;
    }

    private void addSite() {
      mv.visitLdcInsn(siteNames.size());
      siteNames.add(lineZero | line << 8 | siteNames.size() % 256);
      siteMethods.add(method);
      mv.visitMethodInsn(INVOKESTATIC, WATCHER, "visit", "(I)V", false);
    }

    private void addLook() {
      mv.visitMethodInsn(INVOKESTATIC, WATCHER, "mayHaveWritten", "()V", false);
    }

    /** Takes the variable's new value from the stack. */
    private void addAssignment(String variable) {
      variables.putIfAbsent(variable, variables.size());
      mv.visitLdcInsn(variables.get(variable));
      mv.visitMethodInsn(INVOKESTATIC, WATCHER, "assigned", "(Ljava/lang/Object;I)V", false);
      addLook();
    }

    @Override
    public void visitCode() {
      super.visitCode();
      if (!hasThis)
        return;
      mv.visitVarInsn(ALOAD, 0);
      addAssignment(method + " this");
    }

    @Override
    public void visitLineNumber(int number, Label start) {
      super.visitLineNumber(number, start);
      line = number;
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
      addSite();
      super.visitJumpInsn(opcode, target);
    }

    @Override
    public void visitIincInsn(int slot, int increment) {
      addSite();
      super.visitIincInsn(slot, increment);
    }

    @Override
    public void visitVarInsn(int opcode, int slot) {
      super.visitVarInsn(opcode, slot);
      if (opcode == ASTORE) {
        mv.visitVarInsn(ALOAD, slot);
        addAssignment(method + ' ' + slot);
      }
      if (opcode >= ISTORE && opcode <= ASTORE)
        addSite();
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String type) {
      super.visitFieldInsn(opcode, owner, name, type);
      if (opcode == PUTSTATIC && type.length() > 1) {
        mv.visitFieldInsn(GETSTATIC, owner, name, type);
        addAssignment(owner + '.' + name);
      }
      if (opcode == PUTFIELD)
        addLook();
      if (opcode == PUTFIELD || opcode == PUTSTATIC)
        addSite();
    }

    @Override
    public void visitInsn(int opcode) {
      super.visitInsn(opcode);
      if (opcode >= IASTORE && opcode <= SASTORE)
        addLook();
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String type, boolean ofInterface) {
      addSite();
      boolean exits = owner.equals("java/lang/System") && name.equals("exit");
      super.visitMethodInsn(opcode, exits ? WATCHER : owner, name, type, ofInterface);
      if (owner.startsWith("java/") || owner.startsWith("kotlin/"))
        addLook();
    }
  }
}
