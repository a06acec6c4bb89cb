package main

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func systemBinding(t *testing.T) (*binding, map[string][]byte) {
	if runtime.GOOS != "linux" {
		t.Skip("the registry's place is known only on Linux")
	}
	b, err := load(systemRegistry, "../wanted.txt")
	if err != nil {
		t.Fatal(err)
	}
	files, err := b.files()
	if err != nil {
		t.Fatal(err)
	}
	return b, files
}

func TestBindingIsCurrent(t *testing.T) {
	_, files := systemBinding(t)
	for name, want := range files {
		if got, err := os.ReadFile(filepath.Join("..", name)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is out of date; run go generate (error: %v)", name, err)
		}
	}
}

// TestAgainstTheCHeader has a C compiler check every size, offset and whole-number constant.
func TestAgainstTheCHeader(t *testing.T) {
	b, files := systemBinding(t)
	compiler, err := exec.LookPath("cc")
	if err != nil {
		t.Skip("there is no C compiler")
	}
	scope, sizes := typeCheck(t, files["types_gen.go"], files["constants_gen.go"]), types.SizesFor("gc", runtime.GOARCH)
	program := "#include <stddef.h>\n#include <stdio.h>\n#include <vulkan/vulkan.h>\nint main(void) {\n"
	assert := func(format string, args ...any) {
		program += fmt.Sprintf("if (!(%s)) puts(%[1]q);\n", fmt.Sprintf(format, args...))
	}
	for _, name := range b.named("Vk") {
		goType := scope.Lookup(name[2:]).Type()
		assert("sizeof(%s) == %d", name, sizes.Sizeof(goType))
		if s, ok := goType.Underlying().(*types.Struct); ok {
			fields := slices.Collect(s.Fields())
			for i, member := range b.types[b.resolve(name)].fields() {
				assert("offsetof(%s, %s) == %d", name, member.Name, sizes.Offsetsof(fields)[i+1])
				assert("sizeof(((%s*)0)->%s) == %d", name, member.Name, sizes.Sizeof(fields[i+1].Type()))
			}
		}
	}
	for _, name := range b.named("VK_") {
		c := scope.Lookup(constantName(name)).(*types.Const)
		if c.Type().Underlying().(*types.Basic).Info()&types.IsInteger != 0 {
			assert("(unsigned long long)%s == %sULL", name, c.Val().ExactString())
		}
	}
	binary := filepath.Join(t.TempDir(), "check")
	build := exec.Command(compiler, "-o", binary, "-x", "c", "-")
	build.Stdin = strings.NewReader(program + "return 0;\n}\n")
	for _, cmd := range []*exec.Cmd{build, exec.Command(binary)} {
		if out, err := cmd.CombinedOutput(); err != nil || len(out) > 0 {
			t.Fatalf("C disagrees (error: %v):\n%s", err, out)
		}
	}
}

func typeCheck(t *testing.T, sources ...[]byte) *types.Scope {
	positions := token.NewFileSet()
	var parsed []*ast.File
	for _, source := range sources {
		file, err := parser.ParseFile(positions, "", source, 0)
		if err != nil {
			t.Fatal(err)
		}
		parsed = append(parsed, file)
	}
	pkg, err := (&types.Config{Importer: importer.ForCompiler(positions, "source", nil)}).Check("vk", positions, parsed, nil)
	if err != nil {
		t.Fatal(err)
	}
	return pkg.Scope()
}

const (
	olderRegistry = `<registry><types>
	<type category="enum" name="VkKind"/>
	<type category="struct" name="VkThingEXT"><member><type>VkKind</type> <name>kind</name></member></type>
	</types><commands><command><proto><type>void</type> <name>vkUseEXT</name></proto>
	<param><type>VkThingEXT</type>* <name>pThing</name></param></command></commands>
	<extensions><extension number="3" supported="vulkan">
	<require><enum extends="VkKind" offset="2" dir="-" name="VK_KIND_ODD_EXT"/></require>
	</extension></extensions></registry>`

	// The same, after promotion and the arrival of Vulkan SC.
	newerRegistry = `<registry><types>
	<type category="enum" name="VkKind"/>
	<type category="struct" name="VkThing"><member api="vulkan,vulkanbase"><type>VkKind</type> <name>kind</name></member>
	<member api="vulkansc"><type>uint64_t</type> <name>kind</name></member></type>
	<type category="struct" name="VkThingEXT" alias="VkThing"/>
	</types><commands><command api="vulkan"><proto><type>void</type> <name>vkUse</name></proto>
	<param><type>VkThing</type>* <name>pThing</name></param>
	<param api="vulkansc"><type>uint32_t</type> <name>more</name></param></command>
	<command api="vulkansc"><proto><type>uint32_t</type> <name>vkUse</name></proto></command>
	<command name="vkUseEXT" alias="vkUse"/></commands>
	<feature api="vulkan" number="1.4"><require>
	<enum extends="VkKind" extnumber="3" offset="2" dir="-" name="VK_KIND_ODD"/></require></feature>
	<feature api="vulkansc" number="1.0"><require><enum extends="VkKind" value="9" name="VK_KIND_ODD"/></require></feature>
	<extensions><extension number="3" supported="vulkan,vulkansc">
	<require><enum extends="VkKind" name="VK_KIND_ODD_EXT" alias="VK_KIND_ODD"/></require>
	</extension></extensions></registry>`
)

func generate(t *testing.T, xml string, wanted ...string) (string, error) {
	r, err := parseRegistry([]byte(xml))
	if err != nil {
		t.Fatal(err)
	}
	files, err := newBinding(r, wanted).files()
	return fmt.Sprintf("%s", files), err
}

func TestANewerRegistryChangesNothing(t *testing.T) {
	older, err := generate(t, olderRegistry, "VkKind", "VkThingEXT", "vkUseEXT", "VK_KIND_ODD_EXT")
	if err != nil || !strings.Contains(older, "KindOddEXT Kind = -1000002002") {
		t.Fatalf("%v\n%s", err, older)
	}
	newer, err := generate(t, newerRegistry, "VK_KIND_ODD_EXT", "vkUseEXT", "VkThingEXT", "VkKind")
	if err != nil || newer != older {
		t.Errorf("%v\n%s\nwant\n%s", err, newer, older)
	}
}

func TestABadListIsRefused(t *testing.T) {
	for _, name := range []string{"VkAbsent", "vkAbsent", "VK_ABSENT", "Absent", "VK_KIND_ODD_EXT"} {
		if _, err := generate(t, olderRegistry, name); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("a list of only %s gave %v", name, err)
		}
	}
}
