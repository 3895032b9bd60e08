// Package termtest runs a program in a terminal emulator, for end-to-end tests here and in the lab.
// Shipped code never imports it.
package termtest

import (
	"bytes"
	"encoding/base64"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"charm.land/cvt"
	"github.com/creack/pty"
)

// What a terminal sends for keys that are not text.
const (
	Enter  = "\r"
	Escape = "\x1b[27u" // in the Kitty protocol's form, which cannot run together with the next key
	Up     = "\x1b[A"
	Down   = "\x1b[B"
	CtrlC  = "\x03"
)

const patience = 30 * time.Second

// Build compiles queuetop into a folder and returns the binary's path.
func Build(folder string) (string, error) {
	binary := filepath.Join(folder, "queuetop")
	build := exec.Command("go", "build", "-o", binary, "github.com/queuetop/queuetop/cmd/queuetop")
	build.Stderr = os.Stderr
	return binary, build.Run()
}

// Main is for TestMain: it builds queuetop once, puts its path in binary, and runs the tests.
func Main(tests interface{ Run() int }, binary *string) {
	folder, err := os.MkdirTemp("", "queuetop-")
	if err == nil {
		defer os.RemoveAll(folder)
		*binary, err = Build(folder)
	}
	if err != nil {
		panic(err)
	}
	tests.Run()
}

// T is the part of testing.TB that a terminal needs, which a benchmark program can supply too.
type T interface {
	Helper()
	Fatal(args ...any)
	Fatalf(format string, args ...any)
	Cleanup(func())
	TempDir() string
}

// Options describe the terminal.
type Options struct {
	Width, Height int
	Env           []string // added to a UTF-8, 256-colour environment
	Mute          bool     // it answers no queries
}

// Terminal is a running program and its screen.
type Terminal struct {
	t       T
	command *exec.Cmd
	pty     *os.File
	changed chan struct{}
	ended   chan struct{}

	mutex    sync.Mutex
	emulator *cvt.Emulator
	received []byte
	copied   string
}

// Start runs a program until the test ends.
func Start(t T, options Options, program string, arguments ...string) *Terminal {
	t.Helper()
	command := exec.Command(program, arguments...)
	command.Env = append([]string{"TERM=xterm-256color", "LANG=C.UTF-8", "TZ=UTC", "HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH")}, options.Env...)
	file, err := pty.StartWithSize(command, windowSize(options.Width, options.Height))
	if err != nil {
		t.Fatal(err)
	}
	term := &Terminal{
		t: t, command: command, pty: file, emulator: cvt.NewEmulator(options.Width, options.Height),
		changed: make(chan struct{}, 1), ended: make(chan struct{}),
	}
	term.emulator.RegisterOscHandler(52, func(data []byte) bool {
		text, _ := base64.StdEncoding.DecodeString(string(data[bytes.LastIndexByte(data, ';')+1:]))
		term.copied = string(text)
		return true
	})
	answers := io.Writer(file)
	if options.Mute {
		answers = io.Discard
	}
	go func() {
		// The emulator blocks until its answers are read, also once the program has gone.
		_, _ = io.Copy(answers, term.emulator)
		_, _ = io.Copy(io.Discard, term.emulator)
	}()
	go term.receive()
	t.Cleanup(func() {
		_ = command.Process.Kill()
		<-term.ended
		_ = file.Close()
		if answers, ok := term.emulator.InputPipe().(io.Closer); ok {
			_ = answers.Close()
		}
	})
	return term
}

func windowSize(width, height int) *pty.Winsize {
	return &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}
}

func (term *Terminal) receive() {
	defer close(term.ended)
	buffer := make([]byte, 1<<16)
	for {
		count, err := term.pty.Read(buffer)
		term.mutex.Lock()
		term.received = append(term.received, buffer[:count]...)
		_, _ = term.emulator.Write(buffer[:count])
		term.mutex.Unlock()
		select {
		case term.changed <- struct{}{}:
		default:
		}
		if err != nil {
			_ = term.command.Wait()
			return
		}
	}
}

// Send types keys and text.
func (term *Terminal) Send(keys ...string) {
	term.t.Helper()
	if _, err := term.pty.WriteString(strings.Join(keys, "")); err != nil {
		term.t.Fatal(err)
	}
}

// Resize changes the window, as dragging its corner would.
func (term *Terminal) Resize(width, height int) {
	term.t.Helper()
	term.mutex.Lock()
	defer term.mutex.Unlock()
	term.emulator.Resize(width, height)
	if err := pty.Setsize(term.pty, windowSize(width, height)); err != nil {
		term.t.Fatal(err)
	}
}

// Screen is the text on screen now.
func (term *Terminal) Screen() string {
	term.mutex.Lock()
	defer term.mutex.Unlock()
	return term.emulator.String()
}

// Received counts the bytes that the program has written.
func (term *Terminal) Received() int {
	term.mutex.Lock()
	defer term.mutex.Unlock()
	return len(term.received)
}

// Output is all that the program has written, escape sequences included.
func (term *Terminal) Output() string {
	term.mutex.Lock()
	defer term.mutex.Unlock()
	return string(term.received)
}

// Clipboard waits until the program has copied something by OSC 52, and returns the latest text.
func (term *Terminal) Clipboard() (text string) {
	term.t.Helper()
	term.Until("text on the clipboard", func(string) bool {
		term.mutex.Lock()
		defer term.mutex.Unlock()
		text = term.copied
		return text != ""
	})
	return text
}

// OnAltScreen is true while the program has the whole window.
func (term *Terminal) OnAltScreen() bool {
	term.mutex.Lock()
	defer term.mutex.Unlock()
	return term.emulator.IsAltScreen()
}

// Until waits for a screen that passes a test, and returns it.
func (term *Terminal) Until(what string, holds func(screen string) bool) string {
	term.t.Helper()
	timeout := time.After(patience)
	for {
		screen := term.Screen()
		if holds(screen) {
			return screen
		}
		select {
		case <-term.changed:
		case <-timeout:
			term.t.Fatalf("waited in vain for %s; the screen is:\n%s", what, screen)
		}
	}
}

// Expect waits until all the texts are on screen together.
func (term *Terminal) Expect(texts ...string) string {
	term.t.Helper()
	return term.Until(strings.Join(texts, " and "), func(screen string) bool {
		return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(screen, text) })
	})
}

// Pid is the program's process ID.
func (term *Terminal) Pid() int { return term.command.Process.Pid }

// Signal sends a signal to the program.
func (term *Terminal) Signal(signal os.Signal) {
	term.t.Helper()
	if err := term.command.Process.Signal(signal); err != nil {
		term.t.Fatal(err)
	}
}

// Wait returns the program's exit status.
func (term *Terminal) Wait() int {
	term.t.Helper()
	select {
	case <-term.ended:
	case <-time.After(patience):
		term.t.Fatalf("the program did not end; the screen is:\n%s", term.Screen())
	}
	return term.command.ProcessState.ExitCode()
}
