package obj

import "fmt"

const maxWarnings = 50

// warnings keeps each message once, at the first place where it arose. Every entry starts with its file's path and a
// colon, which lets the mesh cache move it to another folder.
type warnings struct {
	list []string
	seen map[string]bool
}

func (w *warnings) add(path string, line int, format string, args ...any) {
	if len(w.list) > maxWarnings {
		return
	}
	message := fmt.Sprintf(format, args...)
	if w.seen[message] {
		return
	}
	if w.seen == nil {
		w.seen = map[string]bool{}
	}
	w.seen[message] = true
	if len(w.list) == maxWarnings {
		message = "further warnings are left out"
	}
	w.list = append(w.list, place(path, line)+": "+message)
}
