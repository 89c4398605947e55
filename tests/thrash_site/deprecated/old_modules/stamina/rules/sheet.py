from characters.rules.points import SheetPoints


class StaminaSheet(SheetPoints):
    id = "stamina"

    def change(self, sheet, loadout):
        return self.with_facts(sheet, lungs=sheet.attributes["stamina"])


POINTS = StaminaSheet()
