package main

import (
	"fmt"
	"strings"
)

// maxArguments is what vk.call takes: all fit registers on arm64, where Apple packs stack arguments its own way.
const maxArguments = 8

// table returns the Go type that holds a command, which follows from its first parameter.
func (c command) table() string {
	switch c.Params[0].Type {
	case "VkInstance", "VkPhysicalDevice":
		return "InstanceTable"
	case "VkDevice", "VkQueue", "VkCommandBuffer":
		return "DeviceTable"
	}
	return "GlobalTable"
}

func (b *binding) writeCommands(out *strings.Builder) {
	tables := map[string][]string{}
	for _, name := range b.named("vk") {
		c, ok := b.commands[b.resolve(name)]
		if !ok {
			b.failf("the registry has no command %s", name)
			continue
		}
		tables[c.table()] = append(tables[c.table()], name)
	}
	out.WriteString("import \"unsafe\"\n")
	for _, table := range []string{"GlobalTable", "InstanceTable", "DeviceTable"} {
		procs := lowerFirst(strings.TrimSuffix(table, "Table")) + "Procs"
		fmt.Fprintf(out, "\ntype %s struct {\n", procs)
		for _, name := range tables[table] {
			fmt.Fprintf(out, "%s uintptr\n", name)
		}
		fmt.Fprintf(out, "}\n\nfunc (p *%s) load(find func(name string) uintptr) {\n", procs)
		for _, name := range tables[table] {
			fmt.Fprintf(out, "p.%s = find(%[1]q)\n", name)
		}
		out.WriteString("}\n")
		for _, name := range tables[table] {
			b.writeCommand(out, name)
		}
	}
}

func (b *binding) writeCommand(out *strings.Builder, name string) {
	c := b.commands[b.resolve(name)]
	if len(c.Params) > maxArguments {
		b.failf("%s has more than %d parameters", name, maxArguments)
		return
	}
	params, args := b.signature(c)
	access := "shared"
	switch name {
	case "vkCreateInstance", "vkDestroyInstance", "vkCreateDevice", "vkDestroyDevice":
		access = "exclusive"
	}
	result, body := "", fmt.Sprintf("call(%s, t.%s, %s)", access, name, strings.Join(args, ", "))
	if c.Proto.Type != "void" {
		result = b.goType(c.Proto)
		body = fmt.Sprintf("return %s(%s)", result, body)
	}
	fmt.Fprintf(out, "\n// %s calls %s.\nfunc (t *%s) %[1]s(%[4]s) %[5]s {\n%[6]s\n}\n",
		name[2:], name, c.table(), strings.Join(params, ", "), result, body)
}

// signature returns a wrapper's parameters and the arguments that it passes on.
func (b *binding) signature(c command) (params, args []string) {
	for i, p := range c.Params {
		if i == 0 && (p.Type == "VkInstance" || p.Type == "VkDevice") {
			args = append(args, "uintptr(t.Handle)")
			continue
		}
		if p.Type == "VkAllocationCallbacks" {
			args = append(args, "0")
			continue
		}
		name, goType := paramName(p.Name), b.goType(p)
		params = append(params, name+" "+goType)
		switch {
		case goType == "float32" || goType[0] == '[':
			b.failf("%s: %s does not travel in an integer register", c.Proto.Name, p.Name)
		case goType[0] == '*':
			args = append(args, "uintptr(unsafe.Pointer("+name+"))")
		case goType == "uintptr":
			args = append(args, name)
		default:
			args = append(args, "uintptr("+name+")")
		}
	}
	for len(args) < maxArguments {
		args = append(args, "0")
	}
	return params, args
}
