// Print what go/types takes each name in a Go module to mean. Other modules' packages stay unresolved.
//
//	go run oracle_go.go ROOT
package main

import (
	"encoding/json"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"log"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var files = token.NewFileSet()

// A module imports its own packages, and leaves the rest to the standard library's importer.
type module struct {
	path     string
	packages map[string]*types.Package
	standard types.Importer
}

func (m module) Import(name string) (*types.Package, error) {
	if name != m.path && !strings.HasPrefix(name, m.path+"/") {
		return m.standard.Import(name)
	}
	if m.packages[name] == nil {
		folder := path.Join(".", strings.TrimPrefix(name, m.path))
		listing, err := build.ImportDir(folder, 0)
		if err != nil {
			return nil, err
		}
		m.packages[name] = m.check(folder, listing.GoFiles, nil)
	}
	return m.packages[name], nil
}

func (m module) check(folder string, names []string, info *types.Info) *types.Package {
	var parsed []*ast.File
	for _, name := range names {
		file, err := parser.ParseFile(files, path.Join(folder, name), nil, 0)
		if err != nil {
			log.Fatal(err)
		}
		parsed = append(parsed, file)
	}
	config := types.Config{Importer: m, Error: func(err error) { log.Print(err) }}
	checked, _ := config.Check(path.Join(m.path, folder), files, parsed, info)
	return checked
}

func target(object types.Object) string {
	if !object.Pos().IsValid() || filepath.IsAbs(files.PositionFor(object.Pos(), false).Filename) {
		return "outside"
	}
	if function, ok := object.(*types.Func); ok {
		if function.Signature().Recv() != nil {
			return "method"
		}
		return "top-level"
	}
	if variable, ok := object.(*types.Var); ok && variable.IsField() {
		return "member"
	}
	if object.Parent() == object.Pkg().Scope() {
		return "top-level"
	}
	return "local"
}

func report(names map[*ast.Ident]types.Object, occurrence string) {
	for name, object := range names {
		if object == nil || name.Name == "_" {
			continue
		}
		at := files.PositionFor(name.Pos(), false)
		answer := map[string]any{
			"path": at.Filename, "line": at.Line, "name": name.Name,
			"occurrence": occurrence, "target": target(object), "defined_as": object.Name(),
		}
		if answer["target"] != "outside" {
			place := files.PositionFor(object.Pos(), false)
			answer["places"] = [][]any{{place.Filename, place.Line}}
		}
		json.NewEncoder(os.Stdout).Encode(answer)
	}
}

func (m module) survey(folder string, entry fs.DirEntry, err error) error {
	if err != nil || !entry.IsDir() {
		return err
	}
	if entry.Name() == "testdata" || strings.HasPrefix(entry.Name(), "_") {
		return fs.SkipDir
	}
	listing, err := build.ImportDir(folder, 0)
	if err != nil {
		return nil
	}
	for _, names := range [][]string{slices.Concat(listing.GoFiles, listing.TestGoFiles), listing.XTestGoFiles} {
		info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
		m.check(folder, names, info)
		report(info.Defs, "declaration")
		report(info.Uses, "use")
	}
	return nil
}

func main() {
	// The standard importer would download other modules.
	os.Setenv("GOPROXY", "off")
	if err := os.Chdir(os.Args[1]); err != nil {
		log.Fatal(err)
	}
	manifest, err := os.ReadFile("go.mod")
	if err != nil {
		log.Fatal(err)
	}
	name := regexp.MustCompile(`(?m)^module\s+(\S+)`).FindSubmatch(manifest)[1]
	m := module{string(name), map[string]*types.Package{}, importer.ForCompiler(files, "source", nil)}
	if err := filepath.WalkDir(".", m.survey); err != nil {
		log.Fatal(err)
	}
}
