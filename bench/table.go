package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// row compares one figure with a peer's.
type row struct {
	args   string // Kodiak's
	figure string // or a sum, as in "a+b"
	peer   string // its name; "" if there is none

	peerArgs, peerFigure string // for peers/run; the same as Kodiak's if empty
	peerIsKodiak         bool   // peerArgs are another workload of this program
}

// printTable runs the rows of the named workloads, or of all, each side in a process of its own.
func printTable(names []string) error {
	for _, name := range names {
		if !slices.ContainsFunc(workloads, func(w workload) bool { return w.name == name }) {
			return errUsage
		}
	}
	fmt.Println("| Workload | Figure | Kodiak | Peer | Its figure | Peer / Kodiak |\n| --- | --- | ---: | --- | ---: | ---: |")
	done := results{}
	for _, w := range workloads {
		if len(names) > 0 && !slices.Contains(names, w.name) {
			continue
		}
		for _, r := range w.rows {
			line, err := r.measure(done)
			if err != nil {
				return err
			}
			fmt.Println(line)
		}
	}
	return nil
}

// results holds what each command has printed, so that it runs once.
type results map[string]figures

func (done results) figure(program, args, figure string) (sum float64, err error) {
	key := program + " " + args
	if done[key] == nil {
		if done[key], err = runProgram(program, strings.Fields(args)...); err != nil {
			return 0, err
		}
	}
	for name := range strings.SplitSeq(figure, "+") {
		value, ok := done[key][name]
		if !ok {
			return 0, fmt.Errorf("%s printed no %s", key, name)
		}
		sum += value
	}
	return sum, nil
}

func (r row) measure(done results) (string, error) {
	own, err := done.figure(self(), r.args, r.figure)
	if err != nil {
		return "", err
	}
	line := fmt.Sprintf("| `%s` | `%s` | %.4g |", r.args, r.figure, own)
	if r.peer == "" {
		return line + " | | |", nil
	}
	_, here, _, _ := runtime.Caller(0)
	program := filepath.Join(filepath.Dir(here), "peers", "run")
	if r.peerIsKodiak {
		program = self()
	}
	peer, err := done.figure(program, cmp.Or(r.peerArgs, r.args), cmp.Or(r.peerFigure, r.figure))
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s did not run; `make bench` installs the peers: %v\n", r.peer, err)
		return fmt.Sprintf("%s %s | not run | |", line, r.peer), nil
	}
	return fmt.Sprintf("%s %s | %.4g | %s |", line, r.peer, peer, threeDigits(peer/own)), nil
}

func threeDigits(v float64) string {
	if v >= 100 {
		return fmt.Sprintf("%.0f", v) // with no exponent
	}
	return fmt.Sprintf("%.3g", v)
}

func self() string {
	if path, err := os.Executable(); err == nil {
		return path
	}
	return os.Args[0]
}

// runProgram runs a program that prints one line of JSON.
func runProgram(program string, args ...string) (result figures, err error) {
	cmd := exec.Command(program, args...)
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(out, &result)
	}
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w %s", filepath.Base(program), strings.Join(args, " "), err, complaints.String())
	}
	return result, nil
}

// workDir returns the folder, shared with peers/run, for the files that workloads generate.
func workDir() (string, error) {
	dir := cmp.Or(os.Getenv("PEERS_DIR"), filepath.Join(os.TempDir(), "kodiak-peers"))
	return dir, os.MkdirAll(dir, 0o755)
}
