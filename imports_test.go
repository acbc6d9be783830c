package cultureboard_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const ours = "cultureboard/"

// order is every folder of the program. A package may import those in its own folder and in later ones.
var order = []string{
	"tools", "internal/e2e", "cmd", "web", "components", "internal/view", "internal/card",
	"internal/submission", "internal/correction", "internal/auth", "internal/jobs", "internal/client", "internal/llm",
	"internal/preview", "internal/route", "internal/export/archive", "internal/publish", "internal/catalog", "internal/export",
	"internal/intake/study/studytest", "internal/dataset", "internal/board", "internal/intake/study", "internal/intake",
	"internal/store", "internal/method", "internal/record",
	"internal/benchmark", "internal/geo", "internal/progress", "internal/tempfile", "internal/compressed", "internal/cache",
	"internal/text", "internal/lists", "internal/datatest",
	"examples", "migrations", "schemas", "static",
}

// rank is a package's position in the order, or -1.
func rank(pkg string) int {
	return slices.IndexFunc(order, func(folder string) bool { return within(pkg, folder) })
}

type importRule struct {
	name   string
	broken func(importer, imported string) bool
	// example is an import that breaks the rule, to show that it can be.
	example [2]string
}

var importRules = []importRule{
	{"imports go down the order", func(importer, imported string) bool {
		pkg, isOurs := strings.CutPrefix(imported, ours)
		return isOurs && rank(pkg) < rank(importer)
	}, [2]string{"internal/intake", ours + "internal/export"}},

	{"only the store imports GORM", func(importer, imported string) bool {
		return within(imported, "gorm.io", "github.com/glebarez/sqlite") && importer != "internal/store"
	}, [2]string{"internal/board", "gorm.io/gorm"}},

	{"the domain types import no library", func(importer, imported string) bool {
		host, _, _ := strings.Cut(imported, "/")
		return importer == "internal/benchmark" && strings.Contains(host, ".")
	}, [2]string{"internal/benchmark", "github.com/labstack/echo/v4"}},

	{"boards and pages know no method by name", func(importer, imported string) bool {
		pkg, belowMethod := strings.CutPrefix(imported, ours+"internal/method/")
		return within(importer, "internal/board", "internal/view", "web", "components") && !supportsTests(importer) &&
			belowMethod && !within(pkg, "registry", "match", "scoring")
	}, [2]string{"components", ours + "internal/method/ratings"}},

	{"pages read no database", func(importer, imported string) bool {
		return within(importer, "components", "internal/view") && within(imported, ours+"internal/store")
	}, [2]string{"components", ours + "internal/store"}},

	{"only tests import what supports tests", func(importer, imported string) bool {
		return strings.HasPrefix(imported, ours) && supportsTests(imported) && !supportsTests(importer)
	}, [2]string{"cmd/cultureboard", ours + "web/webtest"}},
}

// supportsTests goes by the name, as in storetest and webtest.
func supportsTests(importPath string) bool { return strings.HasSuffix(importPath, "test") }

func within(importPath string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		return importPath == root || strings.HasPrefix(importPath, root+"/")
	})
}

func TestImportsPointOneWay(t *testing.T) {
	for _, rule := range importRules {
		if !rule.broken(rule.example[0], rule.example[1]) {
			t.Errorf("%q lets %s import %s", rule.name, rule.example[0], rule.example[1])
		}
	}
	for name, file := range sources(t) {
		pkg := path.Dir(name)
		if rank(pkg) < 0 {
			t.Errorf("%s has no position in the order", pkg)
		}
		for _, imported := range importsOf(file) {
			for _, rule := range importRules {
				if rule.broken(pkg, imported) {
					t.Errorf("%s imports %s, but %s", name, imported, rule.name)
				}
			}
		}
	}
}

func TestTheAPINeedsNoPage(t *testing.T) {
	for name, file := range sources(t) {
		if strings.HasPrefix(name, "web/api_") && slices.Contains(importsOf(file), ours+"components") {
			t.Errorf("%s imports components", name)
		}
	}
}

// A handler works out every figure, and hands it to the page.
func TestPagesWorkOutNoFigure(t *testing.T) {
	statistics := []string{
		"Column", "Table", "Scores", "Profile", "Overview", "Gaps", "Robustness", "Checks", "Baseline", "BaselineRow", "Sweep", "Compare", "Hardest", "OverviewHeading",
		"PromptLines", "PromptValue", "ClickedFigure", "BesideNote",
	}
	for name, file := range sources(t) {
		if path.Dir(name) != "components" {
			continue
		}
		for node := range ast.Preorder(file) {
			call, isCall := node.(*ast.CallExpr)
			if !isCall {
				continue
			}
			called, isSelector := call.Fun.(*ast.SelectorExpr)
			if !isSelector || !slices.Contains(statistics, called.Sel.Name) {
				continue
			}
			if pkg, ok := called.X.(*ast.Ident); !ok || pkg.Name != "cmp" && pkg.Name != "text" {
				t.Errorf("%s calls %s", name, called.Sel.Name)
			}
		}
	}
}

func TestTheArchitecturePageNamesEveryPackage(t *testing.T) {
	page, err := os.ReadFile("docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	packages := map[string]bool{}
	for name := range sources(t) {
		packages[path.Base(path.Dir(name))] = true
	}
	for _, name := range slices.Sorted(maps.Keys(packages)) {
		if !strings.Contains(string(page), "`"+name+"`") && !strings.Contains(string(page), "/"+name+"`") {
			t.Errorf("it does not name %s", name)
		}
	}
}

func importsOf(file *ast.File) (imports []string) {
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		imports = append(imports, imported)
	}
	return imports
}

// sources parses every file that is not a test, whatever system it is built for.
func sources(t *testing.T) map[string]*ast.File {
	files := map[string]*ast.File{}
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "testdata"):
			return fs.SkipDir
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
			files[name], err = parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if files["internal/store/store.go"] == nil {
		t.Fatal("the source was not found")
	}
	return files
}
