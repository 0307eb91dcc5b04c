// Usage: clang_syntax SOURCE [FLAG...]. Describes a C or C++ source as diagnosis/repair/syntax.h
// says. It is built on the user's machine, against the libclang that is there.
#include <clang-c/Index.h>
#include <ctype.h>
#include <stdio.h>
#include <string.h>

struct Description {
  CXFile file;
  const char* text;
  size_t size;
  int count;
};

// Where a node hangs.
struct Position {
  struct Description* description;
  int parent;
  int children;  // of the parent's cursor
  int seen;
};

struct Span {
  unsigned start, end;
};

static void describe(struct Description* all, CXCursor cursor, int parent, const char* role,
                     int is_statement);

// Empty if it is in another file.
static struct Span span_of(const struct Description* all, CXCursor cursor) {
  const CXSourceRange range = clang_getCursorExtent(cursor);
  struct Span span;
  CXFile file;
  clang_getFileLocation(clang_getRangeStart(range), &file, NULL, NULL, &span.start);
  clang_getFileLocation(clang_getRangeEnd(range), NULL, NULL, NULL, &span.end);
  return clang_File_isEqual(file, all->file) && span.end <= all->size ? span : (struct Span){0, 0};
}

static char letter_before(const struct Description* all, unsigned at) {
  while (at > 0 && isspace((unsigned char)all->text[at - 1])) --at;
  return at > 0 ? all->text[at - 1] : ' ';
}

static char letter_after(const struct Description* all, unsigned at) {
  while (at < all->size && isspace((unsigned char)all->text[at])) ++at;
  return at < all->size ? all->text[at] : ' ';
}

static int is_from_macro(CXCursor cursor) {
  return !clang_Location_isFromMainFile(clang_getRangeStart(clang_getCursorExtent(cursor)));
}

static enum CXChildVisitResult count_child(CXCursor cursor, CXCursor parent, CXClientData count) {
  (void)cursor;
  (void)parent;
  ++*(int*)count;
  return CXChildVisit_Continue;
}

static const char* kind_of(CXCursor cursor) {
  switch (cursor.kind) {
    case CXCursor_FunctionDecl:
    case CXCursor_CXXMethod: return "function";
    case CXCursor_CompoundStmt: return "block";
    case CXCursor_ForStmt:
    case CXCursor_CXXForRangeStmt:
    case CXCursor_WhileStmt:
    case CXCursor_DoStmt: return "loop";
    case CXCursor_IfStmt: return "branch";
    case CXCursor_BreakStmt:
    case CXCursor_ContinueStmt: return "jump";
    case CXCursor_ReturnStmt:
    case CXCursor_GotoStmt: return "leave";
    case CXCursor_DeclStmt: return "declaration";
    case CXCursor_VarDecl:
    case CXCursor_ParmDecl: return "variable";
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator: return "binary";
    case CXCursor_ArraySubscriptExpr: return "index";
    case CXCursor_MemberRefExpr: return "member";
    case CXCursor_CallExpr: return "call";
    case CXCursor_InitListExpr: return "list";
    case CXCursor_DeclRefExpr: return "name";
    case CXCursor_IntegerLiteral: return "number";
    case CXCursor_CharacterLiteral: return "letter";
    case CXCursor_CXXBoolLiteralExpr: return "truth";
    default: return "other";
  }
}

// libclang leaves out the parts of a `for` that are empty, so the punctuation tells them apart.
static const char* role_in_for(const struct Description* all, struct Span span) {
  if (letter_before(all, span.start) == '(') return "start";
  return letter_after(all, span.end) == ';' ? "test" : "step";
}

// Null for a part that is left out.
static const char* role_of(const struct Position* position, CXCursor cursor, CXCursor parent) {
  const struct Description* all = position->description;
  const struct Span span = span_of(all, cursor);
  const int is_last = position->seen == position->children;
  switch (parent.kind) {
    case CXCursor_ForStmt:
      if (is_last) return "body";
      if (is_from_macro(parent)) return cursor.kind == CXCursor_DeclStmt ? "start" : NULL;
      return role_in_for(all, span);
    case CXCursor_CXXForRangeStmt:
      return is_last ? "body" : clang_isExpression(cursor.kind) ? "source" : "target";
    case CXCursor_WhileStmt: return is_last ? "body" : "test";
    case CXCursor_DoStmt: return is_last ? "test" : "body";
    case CXCursor_IfStmt:
      return position->seen == 1 ? "test" : position->seen == 2 ? "body" : "otherwise";
    case CXCursor_FunctionDecl:
    case CXCursor_CXXMethod: return cursor.kind == CXCursor_CompoundStmt ? "body" : "none";
    case CXCursor_VarDecl:
      return is_last && letter_before(all, span.start) == '=' && !is_from_macro(parent) ? "value"
                                                                                        : NULL;
    case CXCursor_ParmDecl:
    case CXCursor_FieldDecl:
    case CXCursor_Constructor:
    case CXCursor_EnumDecl:
    case CXCursor_TypedefDecl:
    case CXCursor_SwitchStmt: return NULL;
    default: return clang_isReference(cursor.kind) ? NULL : "none";
  }
}

static enum CXChildVisitResult describe_child(CXCursor cursor, CXCursor parent, CXClientData data) {
  struct Position* position = data;
  ++position->seen;
  const char* role = role_of(position, cursor, parent);
  if (role) {
    describe(position->description, cursor, position->parent, role,
             parent.kind == CXCursor_CompoundStmt || strcmp(role, "body") == 0 ||
                 strcmp(role, "otherwise") == 0);
  }
  return CXChildVisit_Continue;
}

static int add(struct Description* all, int parent, const char* kind, const char* role,
               struct Span span, const char* word) {
  printf("%d %s %s %u %u %s\n", parent, kind, role, span.start, span.end, word);
  return all->count++;
}

static void describe(struct Description* all, CXCursor cursor, int parent, const char* role,
                     int is_statement) {
  struct Span span = span_of(all, cursor);
  if (span.start >= span.end) return;
  const char* kind = kind_of(cursor);
  const int is_variable = strcmp(kind, "variable") == 0;
  const CXString spelling = is_variable ? clang_getTypeSpelling(clang_getCursorType(cursor))
                                        : clang_getCursorSpelling(cursor);
  const char* word = cursor.kind == CXCursor_StringLiteral ? "" : clang_getCString(spelling);
  if (is_variable)
    clang_getFileLocation(clang_getCursorLocation(cursor), NULL, NULL, NULL, &span.start);
  if (cursor.kind == CXCursor_UnaryOperator && all->text[span.start] == '!') kind = "negation";
  // An overloaded operator is described as it is written.
  if (strncmp(word, "operator", strlen("operator")) == 0) {
    if (cursor.kind == CXCursor_CallExpr) {
      kind = strcmp(word, "operator[]") == 0 ? "index" : "binary";
    } else if (clang_getPointeeType(clang_getCursorType(cursor)).kind == CXType_FunctionProto) {
      kind = NULL;
    }
  }
  if (kind && is_statement && clang_isExpression(cursor.kind)) {
    parent = add(all, parent, "action", role, span, "");
    role = "none";
  }
  struct Position position = {all, kind ? add(all, parent, kind, role, span, word) : 0, 0, 0};
  clang_disposeString(spelling);
  if (!kind) return;
  clang_visitChildren(cursor, count_child, &position.children);
  clang_visitChildren(cursor, describe_child, &position);
}

int main(int count, const char** words) {
  // The bodies of the standard headers' functions would take most of the time.
  const unsigned options =
      CXTranslationUnit_PrecompiledPreamble | CXTranslationUnit_CreatePreambleOnFirstParse |
      CXTranslationUnit_SkipFunctionBodies | CXTranslationUnit_LimitSkipFunctionBodiesToPreamble |
      CXTranslationUnit_KeepGoing;
  CXTranslationUnit unit = clang_parseTranslationUnit(clang_createIndex(1, 0), words[1], words + 2,
                                                      count - 2, NULL, 0, options);
  if (!unit) return 1;
  struct Description all = {clang_getFile(unit, words[1]), NULL, 0, 0};
  all.text = clang_getFileContents(unit, all.file, &all.size);
  if (!all.text) return 1;
  struct Position root = {&all, add(&all, -1, "other", "none", (struct Span){0, all.size}, ""), 0,
                          0};
  clang_visitChildren(clang_getTranslationUnitCursor(unit), describe_child, &root);
  return 0;
}
