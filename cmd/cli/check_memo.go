package cli

import (
	"cmp"
	"crypto/sha256"
	"encoding/json/v2"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/queuetop/queuetop/model"
)

// memoFile is the path at which one cluster's check leaves word for the next. It is empty for a user
// without a cache folder.
type memoFile string

func (a *app) memoFile(cluster string) memoFile {
	folder := cmp.Or(a.Getenv("XDG_CACHE_HOME"), a.Getenv("LOCALAPPDATA"))
	if home := a.Getenv("HOME"); folder == "" && home != "" {
		folder = filepath.Join(home, ".cache")
	}
	if folder == "" {
		return ""
	}
	return memoFile(filepath.Join(folder, "queuetop", fmt.Sprintf("waits-%.8x.json", sha256.Sum256([]byte(cluster)))))
}

// load takes a missing or damaged file for a first check.
func (f memoFile) load() (memo model.Memo) {
	data, err := os.ReadFile(string(f))
	if err != nil || json.Unmarshal(data, &memo) != nil {
		return model.Memo{}
	}
	return memo
}

// save replaces the file whole, since checks of several queues may run at once.
func (f memoFile) save(memo model.Memo) error {
	if f == "" {
		return errors.New("there is no home folder")
	}
	folder := filepath.Dir(string(f))
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(folder, "draft")
	if err != nil {
		return err
	}
	if err := errors.Join(json.MarshalWrite(draft, memo), draft.Close()); err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	return os.Rename(draft.Name(), string(f))
}
