package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// listSwitchesPlainly keeps pflag from writing [=true|false] after every switch in the help.
func listSwitchesPlainly(root *cobra.Command) {
	help := root.HelpFunc()
	root.SetHelpFunc(func(command *cobra.Command, args []string) {
		for _, flags := range []*pflag.FlagSet{command.LocalFlags(), command.InheritedFlags()} {
			flags.VisitAll(func(flag *pflag.Flag) {
				if flag.Value.Type() == "bool" {
					flag.Value = plainSwitch{flag.Value}
				}
			})
		}
		help(command, args)
	})
}

// plainSwitch lacks the method by which pflag knows a switch.
type plainSwitch struct{ pflag.Value }
