//go:build linux

package main

import (
	"bytes"
	"encoding/json/jsontext"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/queuetop/queuetop/client/transport"
)

const factor = 10

// The openings of lists in a Capacity Scheduler's answer.
const queueList, userList = `"queue":[`, `"user":[`

// multiplyYARN copies a capture with ten times its nodes, its applications and the first such list.
func multiplyYARN(from, to, list string) {
	const amounts, shares = `memory|vCores|value|num\w+`, `absolute\w*Capacity`
	check(os.CopyFS(to, os.DirFS(from)))
	repeat := repeater("dept", "member", "east-", "west-", "application_")
	for file, opening := range map[string]string{"apps.json": `"app":[`, "nodes.json": `"node":[`} {
		rewrite(filepath.Join(to, file), func(answer []byte) []byte {
			before, records, after := cutList(answer, opening)
			return slices.Concat(before, repeat(records), after)
		})
	}
	// What holds the list grows. Each entry keeps its amounts, which are then a tenth of the share.
	rewrite(filepath.Join(to, "scheduler.json"), func(answer []byte) []byte {
		before, entries, after := cutList(answer, list)
		return slices.Concat(scale(before, amounts, factor), repeat(scale(entries, shares, 1.0/factor)), scale(after, amounts, factor))
	})
}

// multiplyYuniKorn also multiplies the users and groups.
func multiplyYuniKorn(from, to string) {
	const amounts, list = `memory|vcore|pods|totalNodes|runningApps`, "partition__default__"
	check(os.CopyFS(to, os.DirFS(from)))
	repeat := repeater("org-", "research", "node-", "spark-", "flink-", "sweep-", "trial-", "user-", "group-")
	for file, opening := range map[string]string{
		"config": `"ChildTemplate":{"Resources":{}},"Queues":[`, list + "queues": `"children":[`,
		list + "nodes": "[", list + "applications__active": "[", list + "usage__users": "[", list + "usage__groups": "[",
	} {
		rewrite(filepath.Join(to, file+".json"), func(answer []byte) []byte {
			before, records, after := cutList(answer, opening)
			return slices.Concat(scale(before, amounts, factor), repeat(records), scale(after, amounts, factor))
		})
	}
	rewrite(filepath.Join(to, "partitions.json"), func(answer []byte) []byte { return scale(answer, amounts, factor) })
}

// repeater repeats a list's records, and numbers the names that have the given parts by their copy.
func repeater(parts ...string) func(records []byte) []byte {
	return func(records []byte) []byte {
		copies := make([][]byte, factor)
		for i := range copies {
			copies[i] = records
			for _, part := range parts {
				copies[i] = bytes.ReplaceAll(copies[i], []byte(part), fmt.Append([]byte(part), factor+i))
			}
		}
		return bytes.Join(copies, []byte(","))
	}
}

func rewrite(path string, change func([]byte) []byte) {
	check(os.WriteFile(path, change(must(os.ReadFile(path))), 0o600))
}

// cutList cuts an answer around the contents of the first list with that opening.
func cutList(answer []byte, opening string) (before, records, after []byte) {
	start := bytes.Index(answer, []byte(opening)) + len(opening)
	list := must(jsontext.NewDecoder(bytes.NewBuffer(answer[start-1:]), jsontext.AllowDuplicateNames(true)).ReadValue())
	end := start + len(list) - len("[]")
	return answer[:start], answer[start:end], answer[end:]
}

func scale(text []byte, keys string, by float64) []byte {
	return regexp.MustCompile(`"(`+keys+`)":[\d.]+`).ReplaceAllFunc(text, func(field []byte) []byte {
		key, number, _ := strings.Cut(string(field), ":")
		return strconv.AppendFloat([]byte(key+":"), must(strconv.ParseFloat(number, 64))*by, 'f', -1, 64)
	})
}

// keepFirst cuts a capture's applications down to count.
func keepFirst(from, to string, count int) {
	check(os.CopyFS(to, os.DirFS(from)))
	rewrite(filepath.Join(to, "apps.json"), func(answer []byte) []byte {
		before, _, after := cutList(answer, `"app":[`)
		list := jsontext.NewDecoder(bytes.NewBuffer(answer[len(before)-1:]), jsontext.AllowDuplicateNames(true))
		must(list.ReadToken())
		for range count {
			check(list.SkipValue())
		}
		return slices.Concat(answer[:len(before)-1+int(list.InputOffset())], after)
	})
}

// server answers from a capture of YARN, on loopback.
type server struct {
	*httptest.Server
	lists atomic.Int64 // of live applications, sent in full
}

func serve(s *scope, dir string) *server {
	served := &server{}
	served.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request := transport.Request{Path: strings.TrimPrefix(r.URL.Path, "/ws/v1/"), Variant: r.FormValue("name")}
		if strings.Contains(r.FormValue("states"), "FINISHED") {
			request.Variant = "ended"
		}
		http.ServeFile(w, r, filepath.Join(dir, request.FileName()))
		if request.FileName() == "apps.json" {
			served.lists.Add(1)
		}
	}))
	s.Cleanup(served.Close)
	return served
}
