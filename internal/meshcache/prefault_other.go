//go:build !linux

package meshcache

func prefault([]byte) {}
