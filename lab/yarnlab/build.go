package yarnlab

import (
	"context"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

//go:embed driver/pom.xml driver/src
var driverSource embed.FS

// Line is a Hadoop release line.
type Line string

// The lines that the lab runs. The zero value means Hadoop34.
const (
	Hadoop33 Line = "3.3"
	Hadoop34 Line = "3.4"
	Hadoop35 Line = "3.5"
)

// Lines lists every line, oldest first.
func Lines() []Line { return []Line{Hadoop33, Hadoop34, Hadoop35} }

func (l Line) version() (string, error) {
	switch l {
	case Hadoop33:
		return "3.3.6", nil
	case Hadoop34, "":
		return "3.4.3", nil
	case Hadoop35:
		return "3.5.0", nil
	}
	return "", fmt.Errorf("no Hadoop line %q: choose from %v", l, Lines())
}

// buildDriver returns the driver's class path, running Maven only if these
// sources have not been built for this line before.
func buildDriver(ctx context.Context, line Line) (string, error) {
	version, err := line.version()
	if err != nil {
		return "", err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	cache = filepath.Join(cache, "queuetop-lab")
	digest, err := sourceDigest()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "yarn-"+version+"-"+digest)
	if classPath, err := builtClassPath(dir); err == nil {
		return classPath, nil
	}

	// One lock for all lines: they share Maven's local repository.
	lock, err := lockDir(cache)
	if err != nil {
		return "", err
	}
	defer func() { _ = lock.Close() }()
	if classPath, err := builtClassPath(dir); err == nil {
		return classPath, nil
	}
	if err := runMaven(ctx, dir, version, line.javaRelease()); err != nil {
		return "", err
	}
	return builtClassPath(dir)
}

func sourceDigest() (string, error) {
	hash := sha256.New()
	err := fs.WalkDir(driverSource, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := driverSource.ReadFile(path)
		hash.Write(data)
		return err
	})
	return fmt.Sprintf("%.6x", hash.Sum(nil)), err
}

// lockDir holds a lock, across processes, until the file is closed.
func lockDir(dir string) (*os.File, error) {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return nil, err
	}
	file, err := os.Create(filepath.Join(dir, "yarn.lock"))
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX); err != nil {
		_ = file.Close()
		return nil, err
	}
	return file, nil
}

func runMaven(ctx context.Context, dir, version, javaRelease string) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if err := os.CopyFS(dir, driverSource); err != nil {
		return err
	}
	maven := exec.CommandContext(ctx, "mvn", "--batch-mode", "--quiet",
		"-Dhadoop.version="+version, "-Dmaven.compiler.release="+javaRelease, "package")
	maven.Dir = filepath.Join(dir, "driver")
	if output, err := maven.CombinedOutput(); err != nil {
		return fmt.Errorf("build the driver for Hadoop %s (needs Maven 3.10 and JDK 25): %w\n%s", version, err, output)
	}
	// The rename marks the build as whole.
	return os.Rename(filepath.Join(maven.Dir, "target"), filepath.Join(dir, "built"))
}

// builtClassPath fails unless every jar is there: Maven's repository can be
// emptied apart from our cache.
func builtClassPath(dir string) (string, error) {
	libraries, err := os.ReadFile(filepath.Join(dir, "built", "classpath"))
	if err != nil {
		return "", err
	}
	classPath := filepath.Join(dir, "built", "driver.jar") + string(os.PathListSeparator) + string(libraries)
	for _, jar := range filepath.SplitList(classPath) {
		if _, err := os.Stat(jar); err != nil {
			return "", err
		}
	}
	return classPath, nil
}
