package loop

import "runtime"

// macOS lets only a process's first thread open windows, and this is the one chance to keep main on it.
func init() { runtime.LockOSThread() }
