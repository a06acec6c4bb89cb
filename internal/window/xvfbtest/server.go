// Package xvfbtest gives a test an X server of its own, with a keyboard and a mouse to drive and a screen to look at.
package xvfbtest

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

// patience is how long anything may take. It is generous, since only a failing test waits it out.
const patience = 30 * time.Second

// Options describe a server to start.
type Options struct {
	Width, Height int // of the screen; 0 means 800 by 600
	// WindowManager starts openbox. Without it a window can't be minimised, made full screen or closed by Alt+F4.
	WindowManager bool
}

// Server is a running Xvfb. Its methods fail the test that started it, and so belong to that test's goroutine.
type Server struct {
	Display string // the value for DISPLAY

	t      testing.TB
	folder string
}

// Start starts a server that stops when the test ends, and sets the environment so that this process and its children
// open their windows there; a test that calls it can't be parallel. Close every window before the test ends, as Xlib
// ends a process whose server has gone. Start skips the test on systems other than Linux.
func Start(t testing.TB, options Options) *Server {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("Xvfb is used only on Linux")
	}
	if options.Width == 0 || options.Height == 0 {
		options.Width, options.Height = 800, 600
	}
	s := &Server{t: t, folder: t.TempDir()}
	s.startXvfb(options)
	t.Setenv("DISPLAY", s.Display)
	t.Setenv("SDL_VIDEODRIVER", "x11")
	// Keep clear of the desktop that the tests may be running on: its compositor, input method and session bus.
	t.Setenv("WAYLAND_DISPLAY", "")
	t.Setenv("XMODIFIERS", "@im=none")
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
	if options.WindowManager {
		s.startOpenbox()
	}
	return s
}

func (s *Server) startXvfb(options Options) {
	s.t.Helper()
	reader, writer, err := os.Pipe()
	if err != nil {
		s.t.Fatal(err)
	}
	defer reader.Close()
	cmd := exec.Command(s.find("Xvfb"), "-displayfd", "3", "-nolisten", "tcp", "-noreset", "-fbdir", s.folder,
		"-screen", "0", fmt.Sprintf("%dx%dx24", options.Width, options.Height))
	cmd.ExtraFiles = []*os.File{writer}
	s.background(cmd)
	writer.Close()
	if err := reader.SetReadDeadline(time.Now().Add(patience)); err != nil {
		s.t.Fatal(err)
	}
	number, err := bufio.NewReader(reader).ReadString('\n') // written once it takes connections
	if err != nil {
		s.t.Fatalf("Xvfb did not start: %v", err)
	}
	s.Display = ":" + strings.TrimSpace(number)
}

// openboxConfig stands in for the user's own, so that tests go the same way everywhere.
const openboxConfig = `<openbox_config xmlns="http://openbox.org/3.4/rc">
  <theme><animateIconify>no</animateIconify></theme>
  <keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard>
  <mouse><context name="Titlebar">
    <mousebind button="Left" action="Drag"><action name="Move"/></mousebind>
  </context></mouse>
</openbox_config>`

func (s *Server) startOpenbox() {
	s.t.Helper()
	config, ready := filepath.Join(s.folder, "rc.xml"), filepath.Join(s.folder, "ready")
	if err := os.WriteFile(config, []byte(openboxConfig), 0o600); err != nil {
		s.t.Fatal(err)
	}
	cmd := exec.Command(s.find("openbox"), "--sm-disable", "--config-file", config, "--startup", "touch '"+ready+"'")
	cmd.Env = append(os.Environ(), "XDG_CACHE_HOME="+s.folder)
	s.background(cmd)
	s.WaitFor("openbox to start", func() bool {
		_, err := os.Stat(ready)
		return err == nil
	})
}

func (s *Server) find(program string) string {
	s.t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		s.t.Fatalf("this test needs %s: install the package %s, as `make test` does", program, strings.ToLower(program))
	}
	return path
}

// background runs a program until the test ends, and shows what it printed if the test has failed.
func (s *Server) background(cmd *exec.Cmd) {
	s.t.Helper()
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	started, ended := make(chan error), make(chan struct{})
	go func() {
		// The program is tied to the thread that starts it, which so must last as long as it runs.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(ended)
		endWithThread(cmd)
		err := cmd.Start()
		if started <- err; err == nil {
			_ = cmd.Wait()
		}
	}()
	if err := <-started; err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM) // so that Xvfb removes its socket
		kill := time.AfterFunc(5*time.Second, func() { _ = cmd.Process.Kill() })
		defer kill.Stop()
		if <-ended; s.t.Failed() && output.Len() > 0 {
			s.t.Logf("%s printed:\n%s", cmd.Path, &output)
		}
	})
}

// Xdotool runs xdotool on the server and returns what it printed, trimmed.
func (s *Server) Xdotool(args ...string) string {
	s.t.Helper()
	output, err := s.xdotool(args...)
	if err != nil {
		s.t.Fatalf("xdotool %s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return output
}

func (s *Server) xdotool(args ...string) (string, error) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, s.find("xdotool"), args...)
	cmd.Env = append(os.Environ(), "DISPLAY="+s.Display, "LC_ALL=C.UTF-8")
	output, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(output)), err
}

// Window waits for a visible window with this title, and returns its id for use with Xdotool.
func (s *Server) Window(title string) string {
	s.t.Helper()
	var id string
	s.WaitFor(fmt.Sprintf("a window titled %q", title), func() bool {
		var err error
		id, err = s.xdotool("search", "--onlyvisible", "--limit", "1", "--name", "^"+regexp.QuoteMeta(title)+"$")
		return err == nil
	})
	return id
}

// WaitFor calls done every few milliseconds until it is true. After half a minute it fails the test, saying what it
// was waiting for.
func (s *Server) WaitFor(what string, done func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("waited %v for %s", patience, what)
		}
	}
}
