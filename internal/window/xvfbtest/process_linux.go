package xvfbtest

import (
	"os/exec"
	"syscall"
)

// endWithThread has the program stopped when the thread that starts it ends, so that a test that crashes or times out
// leaves no server behind.
func endWithThread(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM} }
