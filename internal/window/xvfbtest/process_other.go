//go:build !linux

package xvfbtest

import "os/exec"

func endWithThread(*exec.Cmd) {}
