package main

import (
	"cmp"
	"encoding/xml"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// registry is what vk.xml says about Vulkan, without Vulkan SC.
type registry struct {
	types     map[string]typeDef
	commands  map[string]command
	constants map[string]constant
	aliases   map[string]string // also from each FlagBits type to its Flags type
}

type typeDef struct {
	API       string        `xml:"api,attr"`
	Category  string        `xml:"category,attr"`
	NameAttr  string        `xml:"name,attr"`
	Alias     string        `xml:"alias,attr"`
	Requires  string        `xml:"requires,attr"`
	BitValues string        `xml:"bitvalues,attr"`
	Name      string        `xml:"name"`
	ProtoName string        `xml:"proto>name"`
	Base      string        `xml:"type"`
	Members   []declaration `xml:"member"`
}

type command struct {
	API    string        `xml:"api,attr"`
	Name   string        `xml:"name,attr"`
	Alias  string        `xml:"alias,attr"`
	Proto  declaration   `xml:"proto"`
	Params []declaration `xml:"param"`
}

// declaration is a C member or parameter.
type declaration struct {
	API  string `xml:"api,attr"`
	Type string `xml:"type"`
	Name string `xml:"name"`
	Enum string `xml:"enum"`      // names an array's length
	Rest string `xml:",chardata"` // qualifiers, stars and brackets
}

type constant struct {
	API       string `xml:"api,attr"`
	Name      string `xml:"name,attr"`
	Alias     string `xml:"alias,attr"`
	Group     string `xml:"extends,attr"`
	Value     string `xml:"value,attr"`
	BitPos    string `xml:"bitpos,attr"`
	Offset    *int   `xml:"offset,attr"`
	Extension int    `xml:"extnumber,attr"`
	Sign      string `xml:"dir,attr"`
}

// addition is a version or an extension.
type addition struct {
	API       string `xml:"api,attr"`
	Supported string `xml:"supported,attr"`
	Number    string `xml:"number,attr"`
	Requires  []struct {
		API       string     `xml:"api,attr"`
		Constants []constant `xml:"enum"`
	} `xml:"require"`
}

func forVulkan(apis string) bool {
	return apis == "" || slices.Contains(strings.Split(apis, ","), "vulkan")
}

func onlyVulkan(list []declaration) []declaration {
	return slices.DeleteFunc(list, func(d declaration) bool { return !forVulkan(d.API) })
}

func parseRegistry(data []byte) (*registry, error) {
	var doc struct {
		Types    []typeDef `xml:"types>type"`
		Commands []command `xml:"commands>command"`
		Groups   []struct {
			Name      string     `xml:"name,attr"`
			Constants []constant `xml:"enum"`
		} `xml:"enums"`
		Versions   []addition `xml:"feature"`
		Extensions []addition `xml:"extensions>extension"`
	}
	if err := xml.Unmarshal(data, &doc); err != nil {
		return nil, err
	}
	r := &registry{map[string]typeDef{}, map[string]command{}, map[string]constant{}, map[string]string{}}
	for _, t := range doc.Types {
		r.addType(t)
	}
	for _, c := range doc.Commands {
		r.addCommand(c)
	}
	for _, g := range doc.Groups {
		for _, c := range g.Constants {
			if strings.HasPrefix(g.Name, "Vk") {
				c.Group = g.Name
			}
			r.addConstant(c)
		}
	}
	for _, a := range slices.Concat(doc.Versions, doc.Extensions) {
		r.addAddition(a)
	}
	return r, nil
}

func (r *registry) addType(t typeDef) {
	name := cmp.Or(t.NameAttr, t.Name, t.ProtoName)
	switch {
	case !forVulkan(t.API):
	case t.Alias != "":
		r.aliases[name] = t.Alias
	default:
		t.Members = onlyVulkan(t.Members)
		r.types[name] = t
		if bits := cmp.Or(t.BitValues, t.Requires); t.Category == "bitmask" && bits != "" {
			r.aliases[bits] = name
		}
	}
}

func (r *registry) addCommand(c command) {
	switch {
	case !forVulkan(c.API):
	case c.Alias != "":
		r.aliases[c.Name] = c.Alias
	default:
		c.Params = onlyVulkan(c.Params)
		r.commands[c.Proto.Name] = c
	}
}

func (r *registry) addAddition(a addition) {
	if !forVulkan(a.API) || !forVulkan(a.Supported) {
		return
	}
	number, _ := strconv.Atoi(a.Number) // a version's is no integer, and its constants bring their own
	for _, block := range a.Requires {
		if !forVulkan(block.API) {
			continue
		}
		for _, c := range block.Constants {
			c.Extension = cmp.Or(c.Extension, number)
			r.addConstant(c)
		}
	}
}

func (r *registry) addConstant(c constant) {
	switch {
	case !forVulkan(c.API):
	case c.Alias != "":
		r.aliases[c.Name] = c.Alias
	case c.Value != "" || c.BitPos != "" || c.Offset != nil: // else it only mentions the name
		r.constants[c.Name] = c
	}
}

// resolve follows aliases to the name that has the definition.
func (r *registry) resolve(name string) string {
	for r.aliases[name] != "" {
		name = r.aliases[name]
	}
	return name
}

var complement = regexp.MustCompile(`^\(~(\d+)U(LL)?\)$`)

// expression returns the constant's value in Go, written the same way however the registry spells it.
func (c constant) expression() string {
	if c.BitPos != "" {
		return "1 << " + c.BitPos
	}
	if c.Offset != nil {
		return c.Sign + strconv.Itoa(1_000_000_000+(c.Extension-1)*1000+*c.Offset)
	}
	if m := complement.FindStringSubmatch(c.Value); m != nil {
		if m[2] != "" {
			return "^uint64(" + m[1] + ")"
		}
		return "^uint32(" + m[1] + ")"
	}
	if n, err := strconv.ParseInt(c.Value, 0, 64); err == nil {
		return strconv.FormatInt(n, 10)
	}
	return strings.TrimSuffix(c.Value, "F")
}
