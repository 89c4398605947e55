from thrash_site.modules.services import change_module


def switch(campaign, module, on=True, **settings):
    change_module(campaign=campaign, module=module, on=on, settings=settings)
    campaign.refresh_from_db()
