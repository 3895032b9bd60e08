package yarnlab

import (
	"context"
	"errors"
	"net"
	"os"
	"os/exec"
	"slices"
	"sync"
)

// Options say how to run a ResourceManager.
type Options struct {
	Hadoop Line
	// Port is the web port; 0 picks a free one.
	Port int
	// JVMFlags follow the lab's own, and so override them.
	JVMFlags []string
}

// Cluster is one running ResourceManager with its nodes and applications. Its
// methods return once the ResourceManager has taken the change in; containers
// are allocated only on heartbeats, so call Settle to see the outcome.
type Cluster struct {
	// URL is the root of the web server, without a trailing slash.
	URL string
	// ConfDir serves as HADOOP_CONF_DIR. It also holds resourcemanager.log.
	ConfDir string

	java      string
	classPath string
	addresses Properties
	portClaim net.Listener
	jvm       *jvm

	mu       sync.Mutex // Guards the scenario and its files.
	scenario Scenario
}

// Start runs the scenario, settled and with background heartbeats on. The
// context bounds only the start.
func Start(ctx context.Context, s Scenario, opts Options) (*Cluster, error) {
	l, err := newLayout([]string{""}, opts.Port)
	if err != nil {
		return nil, err
	}
	c, err := launch(ctx, s, opts, l, "")
	if err != nil {
		return nil, err
	}
	if err := c.populate(s); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// StartHA runs rm1 and rm2 with manual failover. The first is active.
func StartHA(ctx context.Context, s Scenario, opts Options) (active, standby *Cluster, err error) {
	l, err := newLayout([]string{"rm1", "rm2"}, opts.Port)
	if err != nil {
		return nil, nil, err
	}
	if active, err = launch(ctx, s, opts, l, "rm1"); err != nil {
		return nil, nil, err
	}
	if standby, err = launch(ctx, s, opts, l, "rm2"); err != nil {
		return nil, nil, errors.Join(err, active.Close())
	}
	if err := active.Activate(); err != nil {
		return nil, nil, errors.Join(err, active.Close(), standby.Close())
	}
	return active, standby, nil
}

func launch(ctx context.Context, s Scenario, opts Options, l layout, id string) (_ *Cluster, err error) {
	defer func() {
		if err != nil {
			l.release()
		}
	}()
	c := &Cluster{URL: "http://" + l.web(id), addresses: l.properties(id), portClaim: l.claims[id], scenario: s}
	if s.Site["yarn.http.policy"] == "HTTPS_ONLY" {
		c.URL = "https://" + l.web(id)
	}
	if c.java, err = opts.Hadoop.java(); err != nil {
		return nil, err
	}
	if c.classPath, err = buildDriver(ctx, opts.Hadoop); err != nil {
		return nil, err
	}
	if c.ConfDir, err = os.MkdirTemp("", "yarnlab-"); err != nil {
		return nil, err
	}
	if err = writeConfig(c.ConfDir, s, c.addresses); err == nil {
		c.jvm, err = startJVM(ctx, c.java, c.ConfDir, c.classPath, opts.JVMFlags)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(c.ConfDir))
	}
	return c, nil
}

// Close stops the ResourceManager and removes its files.
func (c *Cluster) Close() error {
	c.jvm.stop()
	_ = c.portClaim.Close() // It fails only when closed already.
	return os.RemoveAll(c.ConfDir)
}

// Reset gives the running JVM a fresh scheduler, of any kind, and runs the
// scenario on it, settled. Resource types and the web server's settings stay
// as they were at the start.
func (c *Cluster) Reset(s Scenario) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !slices.Equal(s.ResourceTypes, c.scenario.ResourceTypes) {
		return errors.New("resource types are fixed for the life of a JVM: start another cluster")
	}
	if err := c.configure(s, "RESET"); err != nil {
		return err
	}
	return c.populate(s)
}

// Reconfigure merges the change into the configuration and refreshes the
// queues. An empty value unsets a property. A refused change leaves no trace.
func (c *Cluster) Reconfigure(change Config) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	changed := c.scenario
	changed.Config = changed.with(change)
	return c.configure(changed, "REFRESH")
}

func (c *Cluster) configure(s Scenario, op string) error {
	if err := writeConfig(c.ConfDir, s, c.addresses); err != nil {
		return err
	}
	if err := c.jvm.do(command{Op: op}); err != nil {
		return errors.Join(err, writeConfig(c.ConfDir, c.scenario, c.addresses))
	}
	c.scenario = s
	return nil
}

// Activate makes a standby active. The pair shares no state store, so it runs
// the scenario from its beginning, with new application IDs.
func (c *Cluster) Activate() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.jvm.do(command{Op: "ACTIVATE"}); err != nil {
		return err
	}
	return c.populate(c.scenario)
}

// Standby makes an active ResourceManager stand by.
func (c *Cluster) Standby() error { return c.jvm.do(command{Op: "STANDBY"}) }

func (c *Cluster) populate(s Scenario) error {
	if len(s.Labels) > 0 {
		if err := c.jvm.do(command{Op: "ADD_LABELS", Labels: s.Labels}); err != nil {
			return err
		}
	}
	return c.Apply(Step{AddNodes: s.Nodes, Submit: s.Apps, Settle: true})
}

// Settle drives heartbeats until they change nothing.
func (c *Cluster) Settle() error { return c.jvm.do(command{Op: "SETTLE"}) }

// SetHeartbeats switches the background heartbeats, which come once a second.
// The choice outlasts a Reset.
func (c *Cluster) SetHeartbeats(on bool) error {
	return c.jvm.do(command{Op: "HEARTBEATS", On: on})
}

// TopCommand is Hadoop's "yarn top" for this cluster, with default JVM tuning.
func (c *Cluster) TopCommand(ctx context.Context, args ...string) *exec.Cmd {
	return c.cli(ctx, "TopCLI", args)
}

// ApplicationCommand is Hadoop's "yarn application" for this cluster.
func (c *Cluster) ApplicationCommand(ctx context.Context, args ...string) *exec.Cmd {
	return c.cli(ctx, "ApplicationCLI", slices.Concat([]string{"application"}, args))
}

func (c *Cluster) cli(ctx context.Context, class string, args []string) *exec.Cmd {
	main := []string{"org.apache.hadoop.yarn.client.cli." + class}
	return exec.CommandContext(ctx, c.java, slices.Concat(javaArgs(c.ConfDir, c.classPath), main, args)...)
}
