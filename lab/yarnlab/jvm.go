package yarnlab

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
)

// command and reply mirror the driver's Protocol class.
type command struct {
	Op       string   `json:"op"`
	Targets  []string `json:"targets,omitempty"`
	Labels   []Label  `json:"labels,omitempty"`
	Nodes    []Node   `json:"nodes,omitempty"`
	Apps     []App    `json:"apps,omitempty"`
	Asks     []Ask    `json:"asks,omitempty"`
	Selector Selector `json:"selector"`
	Text     string   `json:"text"`
	Count    int      `json:"count"`
	On       bool     `json:"on"`
}

type reply struct {
	Error string      `json:"error"`
	Apps  []AppStatus `json:"apps"`
}

// jvm is a running driver. It exits when its input closes, and so with us.
type jvm struct {
	process *exec.Cmd
	logPath string
	input   io.WriteCloser

	mu      sync.Mutex // One command at a time.
	replies *json.Decoder
}

// javaArgs are what any Hadoop program needs to run with the configuration in dir.
func javaArgs(dir, classPath string) []string {
	args := []string{
		"-cp", classPath + string(os.PathListSeparator) + dir,
		"-Djava.net.preferIPv4Stack=true",
		"-Djava.io.tmpdir=" + dir,
		// With a hosts file the JVM never asks DNS about the lab's invented names.
		"-Djdk.net.hosts.file=" + filepath.Join(dir, "hosts"),
	}
	for _, pkg := range []string{
		"java.io", "java.lang", "java.lang.reflect", "java.math", "java.net", "java.text",
		"java.util", "java.util.concurrent", "java.util.zip", "sun.security.util", "sun.security.x509",
	} {
		args = append(args, "--add-opens=java.base/"+pkg+"=ALL-UNNAMED")
	}
	return args
}

func writeHosts(dir string) error {
	host, err := os.Hostname()
	if err != nil {
		return err
	}
	return replaceFile(filepath.Join(dir, "hosts"), loopback+" localhost "+host+"\n")
}

// startJVM returns once the ResourceManager serves.
func startJVM(ctx context.Context, java, dir, classPath string, flags []string) (*jvm, error) {
	if err := writeHosts(dir); err != nil {
		return nil, err
	}
	j := &jvm{logPath: filepath.Join(dir, "resourcemanager.log")}
	log, err := os.Create(j.logPath)
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }()

	quickStart := []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xms256m", "-XX:MetaspaceSize=128m"}
	// The JVM outlives ctx, which bounds only the start.
	j.process = exec.CommandContext(context.WithoutCancel(ctx), java,
		slices.Concat(quickStart, javaArgs(dir, classPath), flags, []string{"queuetop.lab.Main"})...)
	j.process.Dir, j.process.Stderr = dir, log
	if j.input, err = j.process.StdinPipe(); err != nil {
		return nil, err
	}
	output, err := j.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	j.replies = json.NewDecoder(output)
	if err := j.process.Start(); err != nil {
		return nil, fmt.Errorf("the YARN lab needs Java: %w", err)
	}

	defer context.AfterFunc(ctx, func() { _ = j.input.Close() })()
	if _, err := j.receive(); err != nil {
		j.stop()
		return nil, errors.Join(ctx.Err(), fmt.Errorf("start the ResourceManager: %w", err))
	}
	return j, nil
}

func (j *jvm) call(c command) ([]AppStatus, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if err := json.NewEncoder(j.input).Encode(c); err != nil {
		return nil, j.died(err)
	}
	return j.receive()
}

func (j *jvm) do(c command) error {
	_, err := j.call(c)
	return err
}

func (j *jvm) receive() ([]AppStatus, error) {
	var r reply
	if err := j.replies.Decode(&r); err != nil {
		return nil, j.died(err)
	}
	if r.Error != "" {
		return nil, errors.New(r.Error)
	}
	return r.Apps, nil
}

func (j *jvm) died(cause error) error {
	const tail = 4000
	log, _ := os.ReadFile(j.logPath) // Without a log, the cause still stands.
	return fmt.Errorf("the ResourceManager has gone: %w\n%s", cause, log[max(0, len(log)-tail):])
}

func (j *jvm) stop() {
	_ = j.input.Close()
	_ = j.process.Wait()
}
