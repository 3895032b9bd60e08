package yarnlab

import (
	"fmt"
	"os"
	"path/filepath"
)

const (
	currentJava = "25"
	// olderJava is for Hadoop 3.3, which calls Subject.getSubject. That throws from Java 24 on.
	olderJava = "17"
)

func (l Line) javaRelease() string {
	if l == Hadoop33 {
		return olderJava
	}
	return currentJava
}

// java is the launcher that can run the line.
func (l Line) java() (string, error) {
	const homeVariable = "JAVA" + olderJava + "_HOME"
	if l.javaRelease() == currentJava {
		return "java", nil
	}
	if home := os.Getenv(homeVariable); home != "" {
		return filepath.Join(home, "bin", "java"), nil
	}
	if installed, _ := filepath.Glob("/usr/lib/jvm/*-" + olderJava + "*/bin/java"); len(installed) > 0 {
		return installed[0], nil
	}
	return "", fmt.Errorf("line %s of Hadoop needs Java %s: install it, or set %s", l, olderJava, homeVariable)
}
