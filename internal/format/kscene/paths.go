package kscene

import (
	"path"
	"strings"
)

// These functions take a folder as a slash-separated path from the asset root, or "." for the root itself. They never
// clean an asset's path, since the name of a part, after its '#', may hold slashes and dots.

const builtinPrefix = "builtin:"

// Rooted returns how a file stores the asset with a path from the root, so that it is found from anywhere.
func Rooted(asset string) string {
	if strings.HasPrefix(asset, builtinPrefix) {
		return asset
	}
	return "/" + asset
}

// Relative returns how a file in folder stores the asset with a path from the root, so that the two can move together.
func Relative(folder, asset string) string {
	if strings.HasPrefix(asset, builtinPrefix) {
		return asset
	}
	up := ""
	for ; folder != "." && !strings.HasPrefix(asset, folder+"/"); folder = path.Dir(folder) {
		up += "../"
	}
	if folder != "." {
		asset = asset[len(folder)+1:]
	}
	if up == "" && strings.HasPrefix(asset, builtinPrefix) {
		up = "./"
	}
	return up + asset
}

// IsRooted reports whether a stored path starts at the asset root.
func IsRooted(stored string) bool { return strings.HasPrefix(stored, "/") }

// Resolve returns the path from the root of an asset that a file in folder names. It starts with "../" if it leads
// out of the root.
func Resolve(folder, stored string) string {
	if IsRooted(stored) || strings.HasPrefix(stored, builtinPrefix) {
		return strings.TrimLeft(stored, "/")
	}
	for {
		first, rest, more := strings.Cut(stored, "/")
		if !more || first != "." && first != ".." {
			break
		}
		folder, stored = path.Join(folder, first), rest
	}
	if folder == "." {
		return stored
	}
	return folder + "/" + stored
}

// MapPaths replaces the path of every asset but the built-in ones, in any class.
func (d *Document) MapPaths(change func(stored string) string) {
	tables := []*Table{&d.AssetTables.Paths}
	for _, c := range d.Classes() {
		tables = append(tables, &c.Paths)
	}
	for _, t := range tables {
		t.index = nil
		for i, stored := range t.Texts {
			if !strings.HasPrefix(stored, builtinPrefix) {
				t.Texts[i] = change(stored)
			}
		}
	}
}
