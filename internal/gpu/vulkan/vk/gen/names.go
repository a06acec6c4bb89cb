package main

import (
	"go/token"
	"regexp"
	"strings"
)

var (
	hungarian = regexp.MustCompile(`^(pp|pfn|p)([A-Z])`)
	// Vendor tags, 2D and the channels of a format stay in capitals.
	capitals = regexp.MustCompile(`^(KHR|EXT|\dD|([RGBADS]\d+)+)$`)
)

// constantName turns VK_ACCESS_2_HOST_READ_BIT into Access2HostRead.
func constantName(c string) string {
	var name strings.Builder
	for _, word := range strings.Split(c, "_")[1:] {
		switch {
		case word == "BIT":
		case capitals.MatchString(word):
			name.WriteString(word)
		default:
			name.WriteString(word[:1] + strings.ToLower(word[1:]))
		}
	}
	return name.String()
}

// fieldName turns pNext into Next.
func fieldName(c string) string {
	c = hungarian.ReplaceAllString(c, "$2")
	return strings.ToUpper(c[:1]) + c[1:]
}

// paramName turns pCreateInfo into createInfo.
func paramName(c string) string {
	name := lowerFirst(fieldName(c))
	if token.IsKeyword(name) {
		return name + "Arg"
	}
	return name
}

func lowerFirst(s string) string { return strings.ToLower(s[:1]) + s[1:] }
