package internal

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var public = []string{"normalize", "types", "planmodifiers", "planmodifiers/settleserver", "planmodifiers/sdkv2", "planmodifiers/plantest"}

// parsed returns the files of a public package, with its tests.
func parsed(t *testing.T, fileSet *token.FileSet, name string) (files []*ast.File) {
	paths, err := filepath.Glob(filepath.Join("..", name, "*.go"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		file, err := parser.ParseFile(fileSet, path, nil, parser.ParseComments)
		require.NoError(t, err)
		files = append(files, file)
	}
	return files
}

// internalImports returns the names under which file imports internal packages.
func internalImports(file *ast.File) (names []string) {
	for node := range ast.Preorder(file) { // the program of an example has no list of Imports
		spec, isImport := node.(*ast.ImportSpec)
		if !isImport {
			continue
		}
		switch imported, _ := strconv.Unquote(spec.Path.Value); {
		case !strings.Contains(imported, "/internal/"):
		case spec.Name != nil:
			names = append(names, spec.Name.Name)
		default:
			names = append(names, path.Base(imported))
		}
	}
	return names
}

// shown returns the types and signatures that the documentation of a package shows.
func shown(documented *doc.Package) (nodes []ast.Expr) {
	functions, values := documented.Funcs, slices.Concat(documented.Consts, documented.Vars)
	for _, typ := range documented.Types {
		nodes = append(nodes, typ.Decl.Specs[0].(*ast.TypeSpec).Type)
		functions, values = slices.Concat(functions, typ.Funcs, typ.Methods), slices.Concat(values, typ.Consts, typ.Vars)
	}
	for _, function := range functions {
		// The constraints of package sdkv2 describe the SDK's types, and are never written by a caller.
		nodes = append(nodes, &ast.FuncType{Params: function.Decl.Type.Params, Results: function.Decl.Type.Results})
	}
	for _, value := range values {
		for _, spec := range value.Decl.Specs {
			if nodes = append(nodes, spec.(*ast.ValueSpec).Values...); spec.(*ast.ValueSpec).Type != nil {
				nodes = append(nodes, spec.(*ast.ValueSpec).Type)
			}
		}
	}
	return nodes
}

// hiddenNames returns the internal packages that files import, and their own unexported types.
func hiddenNames(files []*ast.File) (packages, types []string) {
	for _, file := range files {
		packages = append(packages, internalImports(file)...)
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.TypeSpec); ok && !spec.Name.IsExported() {
				types = append(types, spec.Name.Name)
			}
		}
	}
	return packages, types
}

func TestDocumentationNamesNoTypeThatItHides(t *testing.T) {
	for _, name := range public {
		fileSet := token.NewFileSet()
		files := slices.DeleteFunc(parsed(t, fileSet, name), func(file *ast.File) bool {
			return strings.HasSuffix(fileSet.File(file.Pos()).Name(), "_test.go")
		})
		packages, types := hiddenNames(files)
		documented, err := doc.NewFromFiles(fileSet, files, module+name)
		require.NoError(t, err)

		var check func(node ast.Node) bool
		check = func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.Field: // a parameter may have the name of a type
				ast.Inspect(node.Type, check)
				return false
			case *ast.SelectorExpr:
				if from, ok := node.X.(*ast.Ident); ok {
					assert.False(t, slices.Contains(packages, from.Name), "%s shows %s.%s", fileSet.Position(node.Pos()), from, node.Sel)
				}
				return false
			case *ast.Ident:
				assert.False(t, slices.Contains(types, node.Name), "%s shows %s", fileSet.Position(node.Pos()), node)
			}
			return true
		}
		for _, node := range shown(documented) {
			ast.Inspect(node, check)
		}
	}
}

// pkg.go.dev shows an example as a whole program, with the helpers that it uses, only if they
// all stand in its own file.
func TestExamplesAreWholePrograms(t *testing.T) {
	for _, name := range public {
		examples := doc.Examples(parsed(t, token.NewFileSet(), name)...)
		require.NotEmpty(t, examples, name)
		for _, example := range examples {
			if assert.NotNil(t, example.Play, "Example%s of %s uses a name from another file", example.Name, name) {
				assert.Empty(t, internalImports(example.Play), "Example%s of %s", example.Name, name)
			}
		}
	}
}
