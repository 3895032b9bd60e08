package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/queuetop/queuetop/cmd/report"
)

// app holds what every command shares.
type app struct {
	Process
	started bool
	connection
	replay
	record recordFlags
}

// Command declares every command and flag, for generated documentation.
func Command() *cobra.Command { return new(app).rootCommand() }

func (a *app) rootCommand() *cobra.Command {
	var view viewFlags
	var wall bool
	root := &cobra.Command{
		Use:   "queuetop [CLUSTER]",
		Short: "Watch the queues of Hadoop YARN and Apache YuniKorn",
		Long: "queuetop shows who uses a YARN or YuniKorn cluster, and why an application waits.\n\n" +
			"CLUSTER is a URL or host:port, a comma list of those for HA, a name from the config file,\n" +
			"k8s://CONTEXT/NAMESPACE, a folder of Hadoop's configuration, a recording, a capture folder or a YuniKorn state dump.\n" +
			"With none, queuetop takes the config file's default, or else Hadoop's own configuration.\n" +
			"The kind of scheduler is detected, and a Kerberos ticket is used when a server asks for one.",
		Example: "  queuetop --demo\n  queuetop why --demo nightly-orders\n  queuetop http://resourcemanager:8088\n  queuetop apps -c yunikorn:9080 --filter 'user:ana age>1h'",
		Args: func(command *cobra.Command, args []string) error {
			if wall {
				return nil
			}
			return cobra.MaximumNArgs(1)(command, args)
		},
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: a.start,
		RunE: func(command *cobra.Command, args []string) error {
			if wall {
				return a.showKiosk(command.Context(), args)
			}
			if err := a.takeCluster(command, args); err != nil {
				return err
			}
			if err := a.record.check(a.Terminal); err != nil {
				return err
			}
			if !a.Terminal {
				return queuesReport().run(command.Context(), a, reportFlags{viewFlags: view, format: report.Table})
			}
			return a.monitor(command.Context())
		},
	}
	root.SetVersionTemplate("queuetop {{.Version}}\n")
	root.SuggestionsMinimumDistance = 2
	listSwitchesPlainly(root)
	view.register(root.Flags())
	root.Flags().BoolVar(&wall, "kiosk", false, "show the wall display, for one or more CLUSTER arguments")
	a.registerConnection(root)
	a.registerReplay(root)
	a.record.register(root)
	root.AddCommand(
		summaryReport().command(a), queuesReport().command(a), appsReport().command(a), usersReport().command(a), nodesReport().command(a),
		a.whyCommand(), a.checkCommand(), a.recordCommand(), a.reviewCommand(), a.captureCommand(), a.clustersCommand(), a.versionCommand(),
	)
	return root
}

func (a *app) start(command *cobra.Command, _ []string) error {
	a.started = true
	err := a.configure(command)
	a.foldOutput(command)
	return err
}

// takeCluster accepts the cluster as an argument, unless that is more likely a mistyped command.
func (a *app) takeCluster(command *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if a.cluster != "" {
		return misuse(fmt.Sprintf("%q is not a command, and --cluster already names the cluster", args[0]), "see queuetop --help")
	}
	_, missing := os.Stat(args[0])
	known := missing == nil || slices.Contains(a.config.Names(), args[0]) || strings.ContainsAny(args[0], "./:")
	if similar := command.SuggestionsFor(args[0]); len(similar) > 0 && !known {
		return misuse(fmt.Sprintf("%q is not a command", args[0]), fmt.Sprintf("did you mean %s? For a cluster of that name, use -c %s", similar[0], args[0]))
	}
	a.cluster = args[0]
	return nil
}
