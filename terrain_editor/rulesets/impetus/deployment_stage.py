"""The prompts that come after the terrain, by which the armies are deployed."""

from abc import ABC
from collections.abc import Sequence
from functools import partial

from terrain_editor.editing import armies
from terrain_editor.model import Layout, Model
from terrain_editor.placement.procedure import PlacingProcedure
from terrain_editor.rules.play.prompts import Choose, Deploy, Option, Prompt
from terrain_editor.rulesets.impetus import deploying, settings
from terrain_editor.rulesets.impetus.state import ImpetusState


class DeploymentStage(PlacingProcedure[ImpetusState], ABC):
    """The end of a game, in which the players put their units down by turns."""

    def _ask_whether_to_deploy(self) -> Prompt:
        """Asks whether to deploy the armies, or to finish with the terrain alone."""

        def deploy() -> Layout:
            after = self.but(deploying.muster_armies(self.layout))
            if self.layout.progress.people:
                after = after.log("The armies deploy, type by type.")
            return after._next_unit()

        done = partial(self.finish, stage="over")
        return Choose(
            player=self.organiser,
            text="Deploy the armies by turns, or leave the table as it is.",
            choices=[Option("Deploy the armies", deploy), Option("The table is ready", done)],
            auto=deploy if settings.DEPLOY.of(self.layout) else done,
            is_closing=True,
        )

    @property
    def _waiting(self) -> list[str]:
        """Returns the ids of the units that are still to be deployed, in order."""
        return deploying.list_waiting_units(
            self.layout, self.state.defender or 1, self.state.held_back
        )

    def _next_unit(self) -> Layout:
        """Goes on to the next unit to deploy, or finishes if there is none."""
        if self._waiting:
            return self.save(stage="deploy")
        return self.log("Both armies are deployed.").finish(stage="over")

    def _ask_deploy(self) -> Prompt:
        """Asks where the next unit is deployed."""
        if not self._waiting:  # The rest were put down by hand.
            done = Option("The table is ready", self._next_unit)
            return Choose(
                player=self.organiser, text="All are deployed.", choices=[done], auto=done.take
            )
        layout, key = self.layout, self._waiting[0]
        player, name = layout.roster[key].player, layout.roster[key].label

        def accept(models: Sequence[Model]) -> Layout:
            after = self.but(armies.deploy_models(layout, models))
            return after.log(f"{self.name_of(player)} deploys {name}.", player)._next_unit()

        def hold_back() -> Layout:
            """Records that the army unit stays off the table, and goes on to the next one."""
            after = self.but(held_back=(*self.state.held_back, key))
            return after.log(
                f"{self.name_of(player)} leaves {name} off the table.", player
            )._next_unit()

        def auto() -> Layout:
            models = next(deploying.propose_unit_places(layout, key), None)
            return accept(models) if models else hold_back()

        return Deploy(
            player=player,
            text=f"Deploy {name}, wholly in your zone.",
            pose=partial(deploying.form_up_unit, layout, key),
            region=deploying.find_deployment_area(layout, player),
            objection=partial(deploying.objection, layout),
            accept=accept,
            auto=auto,
            options=[Option("Leave it off the table", hold_back)],
        )
