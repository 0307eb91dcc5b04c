import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Usage: PuyocheckSyntax SOURCE. Describes a Java source as diagnosis/repair/syntax.h says. */
public final class PuyocheckSyntax extends TreeScanner<Void, Void> {
  private final CompilationUnitTree unit;
  private final SourcePositions positions;
  private final String source;
  private final int[] byteOffsets;
  private final StringBuilder lines = new StringBuilder();
  private int count;
  private int parent = -1;
  private Tree parentTree;
  // In `int a, b;` each variable is a statement, and both start at `int`.
  private int declaration;
  private int declarationStart = -1;

  private PuyocheckSyntax(CompilationUnitTree unit, SourcePositions positions) throws IOException {
    this.unit = unit;
    this.positions = positions;
    source = unit.getSourceFile().getCharContent(true).toString();
    byteOffsets = new int[source.length() + 1];
    for (int at = 0; at < source.length(); ++at) {
      char letter = source.charAt(at);
      int bytes = letter < 0x80 ? 1 : letter < 0x800 || Character.isSurrogate(letter) ? 2 : 3;
      byteOffsets[at + 1] = byteOffsets[at] + bytes;
    }
  }

  public static void main(String[] arguments) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager files =
        compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    JavacTask task = (JavacTask) compiler.getTask(
        null, files, null, null, null, files.getJavaFileObjects(arguments[0]));
    CompilationUnitTree unit = task.parse().iterator().next();
    PuyocheckSyntax syntax = new PuyocheckSyntax(unit, Trees.instance(task).getSourcePositions());
    syntax.parent = syntax.add(-1, "other", "none", 0, syntax.source.length(), "");
    syntax.scan(unit.getTypeDecls(), null);
    System.out.write(syntax.lines.toString().getBytes(StandardCharsets.UTF_8));
    System.out.flush();
  }

  @Override
  public Void scan(Tree tree, Void nothing) {
    if (tree != null && start(tree) >= 0 && end(tree) > start(tree))
      describe(tree, roleOf(tree, parentTree), start(tree));
    else if (tree instanceof ClassTree)
      describeCompactSource((ClassTree) tree);
    return null;
  }

  /** The class around a source that declares none has no place in it. */
  private void describeCompactSource(ClassTree tree) {
    parent = add(parent, "member", "none", 0, source.length(), "");
    parentTree = tree;
    scan(tree.getMembers(), null);
  }

  private void describe(Tree tree, String role, int start) {
    if (tree instanceof LabeledStatementTree) {
      describe(((LabeledStatementTree) tree).getStatement(), role, start);
      return;
    }
    if (role.equals("test") && tree instanceof ParenthesizedTree) {
      Tree test = ((ParenthesizedTree) tree).getExpression();
      describe(test, role, start(test));
      return;
    }
    int outer = parent;
    Tree outerTree = parentTree;
    parentTree = tree;
    if (tree instanceof VariableTree) {
      describeVariable((VariableTree) tree, role, outerTree.getKind() == Tree.Kind.BLOCK);
    } else {
      parent = add(parent, kindOf(tree), role, start, end(tree), wordOf(tree));
      describeParts(tree);
    }
    parent = outer;
    parentTree = outerTree;
  }

  private void describeParts(Tree tree) {
    if (tree instanceof NewArrayTree) {
      scan(((NewArrayTree) tree).getDimensions(), null);
      scan(((NewArrayTree) tree).getInitializers(), null);
    } else if (tree instanceof NewClassTree) {
      scan(((NewClassTree) tree).getArguments(), null);
    } else if (tree.getKind() != Tree.Kind.SWITCH && !wordOf(tree).equals("<init>")) {
      tree.accept(this, null);
    }
  }

  private void describeVariable(VariableTree tree, String role, boolean isStatement) {
    if (isStatement && start(tree) != declarationStart) {
      declarationStart = start(tree);
      declaration = add(parent, "declaration", role, start(tree), end(tree), "");
    }
    Tree value = tree.getInitializer();
    Matcher name =
        Pattern.compile("(?<![\\w$])" + Pattern.quote(tree.getName() + "") + "(?![\\w$])")
            .matcher(source)
            .region(start(tree), value == null ? end(tree) : start(value));
    int start = start(tree);
    while (name.find()) start = name.start();
    int end = value == null ? start + tree.getName().length() : end(value);
    String type = tree.getType() == null ? "var" : tree.getType().toString();
    parent = add(isStatement ? declaration : parent, "variable", role, start, end, type);
    scan(value, null);
  }

  private static String kindOf(Tree tree) {
    if (tree instanceof BinaryTree || tree instanceof CompoundAssignmentTree)
      return "binary";
    if (tree instanceof ArrayAccessTree)
      return "index";
    switch (tree.getKind()) {
      case METHOD: return "function";
      case BLOCK: return "block";
      case FOR_LOOP:
      case ENHANCED_FOR_LOOP:
      case WHILE_LOOP:
      case DO_WHILE_LOOP: return "loop";
      case IF: return "branch";
      case BREAK:
      case CONTINUE: return "jump";
      case RETURN:
      case THROW: return "leave";
      case EXPRESSION_STATEMENT: return "action";
      case ASSIGNMENT: return "binary";
      case LOGICAL_COMPLEMENT: return "negation";
      case MEMBER_SELECT: return "member";
      case METHOD_INVOCATION: return "call";
      case NEW_ARRAY: return ((NewArrayTree) tree).getInitializers() == null ? "other" : "list";
      case IDENTIFIER: return "name";
      case INT_LITERAL: return "number";
      case CHAR_LITERAL: return "letter";
      case BOOLEAN_LITERAL: return "truth";
      default: return "other";
    }
  }

  private static String wordOf(Tree tree) {
    if (tree instanceof MethodTree)
      return ((MethodTree) tree).getName().toString();
    if (tree instanceof MemberSelectTree)
      return ((MemberSelectTree) tree).getIdentifier().toString();
    return "";
  }

  private static String roleOf(Tree part, Tree whole) {
    if (whole instanceof IfTree) {
      IfTree branch = (IfTree) whole;
      return part == branch.getCondition()    ? "test"
          : part == branch.getThenStatement() ? "body"
                                              : "otherwise";
    }
    if (whole instanceof ForLoopTree) {
      ForLoopTree loop = (ForLoopTree) whole;
      return part == loop.getCondition()    ? "test"
          : part == loop.getStatement()     ? "body"
          : loop.getUpdate().contains(part) ? "step"
                                            : "start";
    }
    if (whole instanceof EnhancedForLoopTree) {
      EnhancedForLoopTree loop = (EnhancedForLoopTree) whole;
      return part == loop.getVariable() ? "target"
          : part == loop.getStatement() ? "body"
                                        : "source";
    }
    if (whole instanceof WhileLoopTree)
      return part == ((WhileLoopTree) whole).getCondition() ? "test" : "body";
    if (whole instanceof DoWhileLoopTree)
      return part == ((DoWhileLoopTree) whole).getCondition() ? "test" : "body";
    if (whole instanceof MethodTree && part == ((MethodTree) whole).getBody())
      return "body";
    return whole instanceof VariableTree ? "value" : "none";
  }

  private int start(Tree tree) {
    return (int) positions.getStartPosition(unit, tree);
  }

  private int end(Tree tree) {
    return (int) positions.getEndPosition(unit, tree);
  }

  private int add(int under, String kind, String role, int start, int end, String word) {
    lines.append(under + " " + kind + " " + role + " " + byteOffsets[start] + " " + byteOffsets[end]
        + " " + word.replace('\n', ' ') + "\n");
    return count++;
  }
}
