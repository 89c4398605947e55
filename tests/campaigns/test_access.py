from campaigns.access import member_or_404


def test_the_seat_its_campaign_and_its_user_take_one_query(rf, player, django_assert_num_queries):
    request = rf.get("/")
    request.user = player.user

    with django_assert_num_queries(1):
        member = member_or_404(request, player.campaign_id)
        assert (member.campaign.name, member.user.username) == ("Neon Dojo", "Pia")


def test_only_the_gm_is_offered_the_gms_pages(gm_client, player_client, campaign):
    settings = f"/c/{campaign.pk}/settings/"

    assert settings in gm_client.get(campaign.get_absolute_url()).text
    assert settings not in player_client.get(campaign.get_absolute_url()).text
