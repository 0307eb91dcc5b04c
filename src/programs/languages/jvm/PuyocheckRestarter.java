import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Rewrites a submission's classes so that they can be started again, and stopped. */
final class PuyocheckRestarter extends PuyocheckClasses {
  static final String INITIALISER = "puyocheck$initialise";
  private static final String SUBMISSION = "PuyocheckSubmission";

  /** Whether a class may read standard input other than through System.in. */
  boolean opensFiles;

  /** Whether an enum or an interface may hold state, since those are not started again. */
  boolean keepsState;

  PuyocheckRestarter(Path folder) {
    super(folder);
  }

  @Override
  ClassVisitor rewriter(String className, ClassVisitor next) {
    return new Restarter(next);
  }

  private static void call(MethodVisitor code, String owner, String name, String takes) {
    code.visitMethodInsn(Opcodes.INVOKESTATIC, owner, name, takes, false);
  }

  /** Turns the static initialiser into a method that can be called again. */
  private final class Restarter extends ClassVisitor {
    private String name;
    private int kind;
    private boolean restarts;
    private boolean hasInitialiser;

    Restarter(ClassVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visit(
        int version, int access, String name, String signature, String base, String[] interfaces) {
      this.name = name;
      kind = access;
      restarts = (access & (Opcodes.ACC_INTERFACE | Opcodes.ACC_ENUM | Opcodes.ACC_SYNTHETIC)) == 0;
      super.visit(version, access, name, signature, base, interfaces);
    }

    @Override
    public FieldVisitor visitField(
        int access, String field, String type, String signature, Object constant) {
      boolean isOwnObject = !type.equals("L" + name + ";") && (access & Opcodes.ACC_SYNTHETIC) == 0
          && !type.equals("Ljava/lang/String;") && Type.getType(type).getSort() >= Type.ARRAY;
      keepsState |= !restarts && (kind & Opcodes.ACC_SYNTHETIC) == 0
          && (isOwnObject || (access & Opcodes.ACC_FINAL) == 0);
      boolean isSetAgain = restarts && constant == null && (access & Opcodes.ACC_STATIC) != 0;
      return super.visitField(
          isSetAgain ? access & ~Opcodes.ACC_FINAL : access, field, type, signature, constant);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String method, String type, String signature, String[] thrown) {
      boolean isInitialiser = restarts && method.equals("<clinit>");
      hasInitialiser |= isInitialiser;
      return new Stopper(
          super.visitMethod(access, isInitialiser ? INITIALISER : method, type, signature, thrown));
    }

    @Override
    public void visitEnd() {
      if (restarts) {
        MethodVisitor code = super.visitMethod(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
        call(code, SUBMISSION, "beginInitialising", "()V");
        if (hasInitialiser)
          call(code, name, INITIALISER, "()V");
        code.visitLdcInsn(Type.getObjectType(name));
        call(code, SUBMISSION, "endInitialising", "(Ljava/lang/Class;)V");
        code.visitInsn(Opcodes.RETURN);
        code.visitMaxs(1, 0);
      }
      super.visitEnd();
    }
  }

  /** Ticks at each call and each jump back. */
  private final class Stopper extends MethodVisitor {
    private final Set<Label> behind = new HashSet<>();

    Stopper(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitCode() {
      super.visitCode();
      call(mv, RUNNER, "tick", "()V");
    }

    @Override
    public void visitLabel(Label label) {
      behind.add(label);
      super.visitLabel(label);
    }

    @Override
    public void visitJumpInsn(int opcode, Label label) {
      if (behind.contains(label))
        call(mv, RUNNER, "tick", "()V");
      super.visitJumpInsn(opcode, label);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String takes, boolean ofInterface) {
      opensFiles |= owner.startsWith("java/nio/file/") || owner.startsWith("kotlin/io/File")
          || owner.startsWith("java/io/") && owner.contains("File");
      super.visitMethodInsn(opcode, owner, name, takes, ofInterface);
    }
  }
}
