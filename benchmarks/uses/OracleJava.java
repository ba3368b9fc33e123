// Print what javac takes each name in a Java project to mean. What needs a missing library stays unresolved.
// java OracleJava.java ROOT [JAVAC OPTIONS]

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeKind;
import javax.tools.*;

public class OracleJava extends TreePathScanner<Void, Void> {
  record Name(String path, long line, String text, String occurrence, Element meant, Element constructor) {
    String place() {
      return "[\"%s\", %d]".formatted(path, line);
    }
  }

  private final Path root;
  private final Trees trees;
  private final List<Name> names = new ArrayList<>();
  private final Map<Element, String> places = new HashMap<>();
  private CompilationUnitTree unit;
  private String source;

  OracleJava(Path root, Trees trees) {
    this.root = root;
    this.trees = trees;
  }

  public static void main(String[] arguments) throws IOException {
    Path root = Path.of(arguments[0]).toRealPath();
    List<Path> paths = Files.walk(root)
        .filter(path -> path.toString().endsWith(".java") && !path.endsWith("module-info.java"))
        .sorted()
        .toList();
    List<String> options = new ArrayList<>(List.of("-proc:none", "-XDshould-stop.ifError=FLOW"));
    options.addAll(List.of(arguments).subList(1, arguments.length));
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    var sources = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8).getJavaFileObjectsFromPaths(paths);
    JavacTask task = (JavacTask) compiler.getTask(null, null, null, options, null, sources);
    Iterable<? extends CompilationUnitTree> units = task.parse();
    task.analyze();
    OracleJava oracle = new OracleJava(root, Trees.instance(task));
    units.forEach(unit -> oracle.scan(unit, null));
    oracle.names.forEach(oracle::print);
  }

  @Override
  public Void visitCompilationUnit(CompilationUnitTree tree, Void unused) {
    unit = tree;
    try {
      source = tree.getSourceFile().getCharContent(true).toString();
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
    return super.visitCompilationUnit(tree, unused);
  }

  @Override
  public Void visitClass(ClassTree tree, Void unused) {
    declare(tree.getSimpleName(), tree.getModifiers());
    return super.visitClass(tree, unused);
  }

  @Override
  public Void visitMethod(MethodTree tree, Void unused) {
    declare(writtenName(trees.getElement(getCurrentPath())), tree.getModifiers(), tree.getReturnType());
    return super.visitMethod(tree, unused);
  }

  @Override
  public Void visitVariable(VariableTree tree, Void unused) {
    declare(tree.getName(), tree.getModifiers());
    return super.visitVariable(tree, unused);
  }

  @Override
  public Void visitIdentifier(IdentifierTree tree, Void unused) {
    refer(tree.getName().toString());
    return null;
  }

  @Override
  public Void visitMemberSelect(MemberSelectTree tree, Void unused) {
    refer(tree.getIdentifier().toString());
    return super.visitMemberSelect(tree, unused);
  }

  @Override
  public Void visitMemberReference(MemberReferenceTree tree, Void unused) {
    refer(tree.getName().toString().replace("<init>", "new"));
    return super.visitMemberReference(tree, unused);
  }

  private long end(Tree tree) {
    return trees.getSourcePositions().getEndPosition(unit, tree);
  }

  /** The tree API has no position for a declared name, so look for it after the parts that come first. */
  private void declare(CharSequence name, Tree... before) {
    Tree tree = getCurrentPath().getLeaf();
    Element element = trees.getElement(getCurrentPath());
    long start = trees.getSourcePositions().getStartPosition(unit, tree);
    if (element == null || name.isEmpty() || start < 0 || end(tree) < 0) return;
    for (Tree part : before) start = Math.max(start, end(part));
    Matcher match = Pattern.compile("(?<![\\w$])" + Pattern.quote(name.toString()) + "(?![\\w$])").matcher(source);
    if (!match.find((int) start)) return;
    places.put(element, add(match.start(), name.toString(), "declaration", element, null).place());
  }

  private void refer(String text) {
    Element element = trees.getElement(getCurrentPath());
    int start = (int) end(getCurrentPath().getLeaf()) - text.length();
    if (element == null || element.asType().getKind() == TypeKind.ERROR || !source.startsWith(text, start)) return;
    boolean isKeyword = Set.of("this", "super", "new", "class").contains(text);
    if (element.getKind() == ElementKind.METHOD && trees.getTree(element) == null) element = recordField(element);
    if (isKeyword && element.getKind() != ElementKind.CONSTRUCTOR) return;
    String occurrence = "use";
    if (isKeyword || inImport()) occurrence = "mention";
    add(start, text, occurrence, element, constructorCalled());
  }

  /** A record's implicit accessor stands for its field. Any other method stands for itself. */
  private static Element recordField(Element method) {
    if (method.getEnclosingElement().getKind() != ElementKind.RECORD) return method;
    for (Element member : method.getEnclosingElement().getEnclosedElements()) {
      if (member.getKind().isField() && member.getSimpleName().equals(method.getSimpleName())) return member;
    }
    return method;
  }

  private boolean inImport() {
    for (Tree tree : getCurrentPath()) {
      if (tree instanceof ImportTree) return true;
    }
    return false;
  }

  private Element constructorCalled() {
    TreePath type = getCurrentPath();
    if (type.getParentPath().getLeaf() instanceof ParameterizedTypeTree generic && generic.getType() == type.getLeaf()) {
      type = type.getParentPath();
    }
    if (type.getParentPath().getLeaf() instanceof NewClassTree call && call.getIdentifier() == type.getLeaf()) {
      if (call.getClassBody() == null) return trees.getElement(type.getParentPath());
      return superConstructor(type.getParentPath());
    }
    return null;
  }

  /** javac gives an anonymous class a constructor, which only calls that of the named class. */
  private Element superConstructor(TreePath call) {
    Element own = trees.getElement(call);
    if (own == null || !(trees.getTree(own) instanceof MethodTree constructor)) return null;
    if (!(constructor.getBody().getStatements().get(0) instanceof ExpressionStatementTree first)) return null;
    return trees.getElement(new TreePath(call, first.getExpression()));
  }

  private Name add(int position, String text, String occurrence, Element meant, Element constructor) {
    String path = root.relativize(Path.of(unit.getSourceFile().toUri())).toString().replace('\\', '/');
    Name name = new Name(path, unit.getLineMap().getLineNumber(position), text, occurrence, meant, constructor);
    names.add(name);
    return name;
  }

  private static String writtenName(Element element) {
    if (element == null) return "";
    if (element.getKind() == ElementKind.CONSTRUCTOR) return writtenName(element.getEnclosingElement());
    return element.getSimpleName().toString();
  }

  private String target(Element element) {
    if (!places.containsKey(element)) return "outside";
    for (Element owner = element.getEnclosingElement(); owner != null; owner = owner.getEnclosingElement()) {
      if (owner instanceof ExecutableElement || owner.getKind().isField()) return "local";
      if (owner instanceof TypeElement type && type.getNestingKind() == NestingKind.ANONYMOUS) return "local";
    }
    if (element instanceof TypeElement) return "top-level";
    if (element.getKind() == ElementKind.METHOD) return "method";
    return "member";
  }

  private void print(Name name) {
    System.out.printf(
        "{\"path\": \"%s\", \"line\": %d, \"name\": \"%s\", \"occurrence\": \"%s\", \"target\": \"%s\","
            + " \"defined_as\": \"%s\", \"places\": [%s], \"also\": [%s]}%n",
        name.path, name.line, name.text, name.occurrence, target(name.meant), writtenName(name.meant),
        places.getOrDefault(name.meant, ""), places.getOrDefault(name.constructor, ""));
  }
}
