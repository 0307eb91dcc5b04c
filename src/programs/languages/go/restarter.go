// Usage: restarter SOURCE. Rewrites a Go program so that batch_runner.go can start it again:
// puyocheckRestart gives the package's variables their first values and calls its init functions.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os"
	"strings"

	// Solutions import these, and so find them in the build cache.
	_ "bufio"
	_ "container/heap"
	_ "container/list"
	_ "encoding/binary"
	_ "runtime/debug"
)

func main() {
	path := os.Args[1]
	source, err := os.ReadFile(path)
	if err != nil {
		log.Fatal(err)
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, 0)
	if err != nil {
		log.Fatal(err)
	}
	offset := func(at token.Pos) int { return files.Position(at).Offset }

	var kept, zeros, values, calls strings.Builder
	copied := 0
	for index, declaration := range file.Decls {
		switch declared := declaration.(type) {
		case *ast.FuncDecl:
			if declared.Recv == nil && (declared.Name.Name == "init" || declared.Name.Name == "main") {
				name := "puyocheckMain"
				if declared.Name.Name == "init" {
					name = fmt.Sprint("puyocheckInit", index)
					fmt.Fprintf(&calls, "%s()\n", name)
				}
				fmt.Fprintf(&kept, "%s%s", source[copied:offset(declared.Name.Pos())], name)
				copied = offset(declared.Name.End())
			}
		case *ast.GenDecl:
			if declared.Tok != token.VAR {
				continue
			}
			for _, spec := range declared.Specs {
				variables := spec.(*ast.ValueSpec)
				var names []string
				for _, name := range variables.Names {
					names = append(names, name.Name)
					if name.Name != "_" {
						fmt.Fprintf(&zeros, "puyocheckZero(&%s)\n", name.Name)
					}
				}
				if len(variables.Values) > 0 {
					text := source[offset(variables.Values[0].Pos()):offset(variables.End())]
					fmt.Fprintf(&values, "%s = %s\n", strings.Join(names, ", "), text)
				}
			}
		}
	}
	fmt.Fprintf(&kept, "%s\nfunc puyocheckRestart() {\n%s%s%s}\n",
		source[copied:], &zeros, &values, &calls)
	if err := os.WriteFile(path, []byte(kept.String()), 0o644); err != nil {
		log.Fatal(err)
	}
}
