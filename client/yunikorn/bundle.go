package yunikorn

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/queuetop/queuetop/client/lenient"
	"github.com/queuetop/queuetop/client/transport"
	"github.com/queuetop/queuetop/model"
)

const bundleRemedy = "save a new one with: curl -L http://HOST:9080/ws/v1/fullstatedump"

// Bundle is a transport.Getter over one file that holds several answers: a full state dump, or the
// web UI's json-db.json.
type Bundle struct {
	name       string
	taken      time.Time
	answers    map[string][]byte // by path
	partitions []string
}

// OpenBundle reads the whole file. Its error is an ErrWrongShape when the file is something else.
func OpenBundle(name string, file io.Reader) (*Bundle, error) {
	b := &Bundle{name: name, answers: map[string][]byte{}}
	var roots, nodes, apps []record
	err := lenient.Decode(transport.SavedText(file), func(d *lenient.Decoder) {
		r := &reader{Decoder: d}
		for key := range r.Fields() {
			switch foldedKey(key) {
			case "timestamp":
				b.taken = r.moment()
			case "clusterinfo", "clusters":
				b.answers[clustersRoute] = bytes.Clone(r.Raw())
			case "config":
				if r.Kind() == '{' {
					b.answers[configRoute] = bytes.Clone(r.Raw())
				}
			case "partitions":
				b.addPartitions(r)
			case "queues":
				roots = r.split()
			case "nodes":
				nodes = r.splitNodes()
			case "applications", "apps":
				apps = r.split()
			}
		}
	})
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, &model.Fault{Cause: name + " is cut off", Remedy: bundleRemedy, Err: err}
	case err != nil:
		return nil, &model.Fault{Cause: fmt.Sprintf("%s is neither a recording nor a YuniKorn state dump: it is %v", name, err), Remedy: bundleRemedy, Err: errors.Join(transport.ErrWrongShape, err)}
	case len(b.partitions) == 0 && !slices.ContainsFunc(roots, func(root record) bool { return root.isQueue }):
		return nil, &model.Fault{Cause: name + " is not a YuniKorn state dump", Remedy: bundleRemedy, Err: transport.ErrWrongShape}
	}
	if len(b.partitions) == 0 {
		b.partitions = []string{model.DefaultPartition}
	}
	b.addRoots(roots)
	b.addLists(nodesRoute, nodes)
	b.addLists(completedRoute, slices.DeleteFunc(slices.Clone(apps), func(app record) bool { return !app.ended() }))
	b.addLists(activeRoute, slices.DeleteFunc(apps, record.ended))
	return b, nil
}

// record is one element of a list, with the fields that say which answer it belongs to.
type record struct {
	raw              []byte
	partition, state string
	isQueue          bool
	nodes            []byte // a dump nests each partition's nodes
}

func (r *reader) split() (records []record) {
	for range r.Objects() {
		found := record{raw: bytes.Clone(r.Raw())}
		inner := reader{Decoder: r.Reread(found.raw)}
		for key := range inner.Fields() {
			switch foldedKey(key) {
			case "partition", "partitionname":
				found.partition = inner.partitionName()
			case "applicationstate":
				found.state = inner.word()
			case "queuename":
				found.isQueue = true
			case "nodesinfo":
				found.nodes = bytes.Clone(inner.Raw())
			}
		}
		records = append(records, found)
	}
	return records
}

func (b *Bundle) addPartitions(r *reader) {
	raw := bytes.Clone(r.Raw())
	inner := reader{Decoder: r.Reread(raw)}
	if partitions, _, recognised := inner.partitions(); recognised && len(partitions) > 0 {
		b.answers[partitionsRoute], b.partitions = raw, namesOf(partitions)
	}
}

// splitNodes takes a dump's lists by partition, or the web UI's single list.
func (r *reader) splitNodes() (nodes []record) {
	for _, found := range r.split() {
		if found.nodes == nil && found.partition == "" {
			nodes = append(nodes, found)
			continue
		}
		nested := r.Reread(found.nodes)
		for range nested.Objects() {
			nodes = append(nodes, record{raw: bytes.Clone(nested.Raw()), partition: found.partition})
		}
	}
	return nodes
}

func (r record) ended() bool {
	return slices.Contains([]string{"completed", "failed", "rejected", "expired"}, r.state)
}

// addRoots gives a tree that names no listed partition to one that has no tree.
func (b *Bundle) addRoots(roots []record) {
	unclaimed := slices.DeleteFunc(slices.Clone(b.partitions), func(name string) bool {
		return slices.ContainsFunc(roots, func(root record) bool { return root.partition == name })
	})
	for _, root := range roots {
		if !slices.Contains(b.partitions, root.partition) && len(unclaimed) > 0 {
			root.partition, unclaimed = unclaimed[0], unclaimed[1:]
		}
		b.answers[inPartition(root.partition, queuesRoute)] = root.raw
	}
}

// addLists gives every partition its list, which a dump leaves out when it is empty. A record that
// names no listed partition goes to the first.
func (b *Bundle) addLists(route string, records []record) {
	lists := make([][]byte, len(b.partitions))
	for _, found := range records {
		at := max(slices.Index(b.partitions, found.partition), 0)
		lists[at] = append(append(lists[at], ','), found.raw...)
	}
	for i, list := range lists {
		if list == nil {
			list = []byte{'['}
		}
		list[0] = '['
		b.answers[inPartition(b.partitions[i], route)] = append(list, ']')
	}
}

// Address is the file's name.
func (b *Bundle) Address() string { return b.name }

// Get reads the part of the file that answers the request.
func (b *Bundle) Get(_ context.Context, request transport.Request, read func(io.Reader) error) error {
	answer, ok := b.answers[request.Path]
	if !ok {
		return &model.Fault{Cause: fmt.Sprintf("%s holds nothing for %s", b.name, request.Path), Remedy: bundleRemedy, Err: transport.ErrNoRoute}
	}
	if err := read(bytes.NewReader(answer)); err != nil {
		return &model.Fault{Cause: fmt.Sprintf("the %s in %s is %v", request.Path, b.name, err), Remedy: bundleRemedy, Err: err}
	}
	return nil
}
