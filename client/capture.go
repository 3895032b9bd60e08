package client

import (
	"context"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/queuetop/queuetop/client/transport"
	"github.com/queuetop/queuetop/client/yarn"
	"github.com/queuetop/queuetop/client/yunikorn"
	"github.com/queuetop/queuetop/model"
)

// manifestName is the one file of a capture that is not an answer. Answers saved by hand need none.
const manifestName = "capture.json"

type manifest struct {
	TakenAt time.Time `json:"takenAt"`
}

// Capture saves all of a source's answers in a new or empty folder, for its owner only. The source
// must not have been used.
func (s *Source) Capture(ctx context.Context, dir string) (*model.Snapshot, error) {
	if s.recorded != nil {
		return nil, &model.Fault{Cause: "a recording does not hold the scheduler's raw answers", Remedy: "capture from the cluster, or copy the recording with queuetop record"}
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return nil, &model.Fault{Cause: dir + " is not empty", Remedy: "name a new folder, so that answers of different moments do not mix"}
	}
	found, err := s.detect(ctx, s.from)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, &model.Fault{Cause: err.Error(), Remedy: "name a folder that you may create", Err: err}
	}
	s.from, s.detect = transport.Tee{Getter: s.from, Dir: dir}, known(yunikorn.New)
	if _, isYARN := found.(*yarn.Backend); isYARN {
		s.detect = known(yarn.New)
	}
	snapshot := s.Load(ctx, Everything())
	text, err := json.Marshal(manifest{TakenAt: snapshot.At.UTC()})
	if err != nil {
		return nil, err
	}
	return snapshot, os.WriteFile(filepath.Join(dir, manifestName), append(text, '\n'), 0o600)
}

// OpenCapture reads saved answers, and tells the scheduler by their names.
func OpenCapture(files fs.FS, name string) (*Source, error) {
	has := func(patterns ...string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool {
			matches, _ := fs.Glob(files, pattern)
			return len(matches) > 0
		})
	}
	for _, bundle := range [...]string{"json-db.json", "fullstatedump.json"} {
		if has(bundle) && !has("partitions.json") {
			return openBundle(files, bundle, name)
		}
	}
	source := newSource(filepath.Base(name), transport.Folder{Files: files, Name: name}, known(yarn.New))
	source.frozen = true
	switch {
	case has("partitions.json", "partition__*.json"):
		source.detect = known(yunikorn.New)
	case !has("scheduler.json", "apps.json", "nodes.json", "metrics.json", "info.json"):
		return nil, &model.Fault{Cause: name + " holds no scheduler's answers", Remedy: "make a capture with: queuetop capture DIR -c CLUSTER"}
	}
	var err error
	source.takenAt, err = readTakenAt(files)
	if err != nil {
		return nil, &model.Fault{Cause: fmt.Sprintf("cannot read %s in %s: %v", manifestName, name, err), Remedy: "remove that file; it only dates the capture", Err: err}
	}
	return source, nil
}

// openBundle reads one file that holds all of YuniKorn's answers, such as a state dump.
func openBundle(files fs.FS, fileName, name string) (*Source, error) {
	file, err := files.Open(fileName)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	bundle, err := yunikorn.OpenBundle(name, file)
	if err != nil {
		return nil, err
	}
	source := newSource(filepath.Base(name), bundle, known(yunikorn.New))
	source.frozen = true
	return source, nil
}

func readTakenAt(files fs.FS) (time.Time, error) {
	file, err := files.Open(manifestName)
	if errors.Is(err, fs.ErrNotExist) {
		return time.Time{}, nil
	}
	if err != nil {
		return time.Time{}, err
	}
	defer file.Close()
	var saved manifest
	err = json.UnmarshalRead(transport.SavedText(file), &saved)
	return saved.TakenAt, err
}
