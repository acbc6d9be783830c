package cultureboard_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"
	"testing"
)

const ours = "cultureboard/"

type importRule struct {
	name   string
	broken func(importer, imported string) bool
	// example is an import that breaks the rule, to show that it can be.
	example [2]string
}

var importRules = []importRule{
	{"only the store imports GORM", func(importer, imported string) bool {
		return within(imported, "gorm.io", "github.com/glebarez/sqlite") && importer != "internal/store"
	}, [2]string{"internal/board", "gorm.io/gorm"}},

	{"the vocabulary imports no framework and nothing of ours", func(importer, imported string) bool {
		host, _, _ := strings.Cut(imported, "/")
		return importer == "internal/benchmark" && (host+"/" == ours || strings.Contains(host, ".") && !within(imported, "golang.org/x/text"))
	}, [2]string{"internal/benchmark", "github.com/labstack/echo/v4"}},

	// The list of methods, which gives them out by the name in a benchmark's file, is not one itself.
	{"boards and pages know no method by name", func(importer, imported string) bool {
		return within(importer, "internal/board", "web", "components") && !supportsTests(importer) &&
			strings.HasPrefix(imported, ours+"internal/method/") && imported != ours+"internal/method/registry"
	}, [2]string{"components", ours + "internal/method/ratings"}},

	{"nothing under internal imports the site", func(importer, imported string) bool {
		return within(importer, "internal") && within(imported, ours+"web", ours+"components")
	}, [2]string{"internal/board/summary", ours + "components"}},

	{"only tests import what supports tests", func(importer, imported string) bool {
		return strings.HasPrefix(imported, ours) && supportsTests(imported) && !supportsTests(importer)
	}, [2]string{"cmd/cultureboard", ours + "web/webtest"}},
}

// supportsTests goes by the name, as in storetest and webtest.
func supportsTests(importPath string) bool { return strings.HasSuffix(importPath, "test") }

func within(importPath string, roots ...string) bool {
	for _, root := range roots {
		if importPath == root || strings.HasPrefix(importPath, root+"/") {
			return true
		}
	}
	return false
}

func TestImportsPointOneWay(t *testing.T) {
	imports := importsByFile(t)
	if len(imports["internal/store/store.go"]) == 0 {
		t.Fatal("the source was not found")
	}
	for _, rule := range importRules {
		if !rule.broken(rule.example[0], rule.example[1]) {
			t.Errorf("%q lets %s import %s", rule.name, rule.example[0], rule.example[1])
		}
		for file, all := range imports {
			for _, imported := range all {
				if rule.broken(path.Dir(file), imported) {
					t.Errorf("%s imports %s, but %s", file, imported, rule.name)
				}
			}
		}
	}
}

// importsByFile reads every file that is not a test, whatever system it is built for.
func importsByFile(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "testdata"):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
			imports[name] = append(imports[name], imported)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports
}
